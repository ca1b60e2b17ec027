from tests.flow import run


def test_scans_of_other_kinds_are_counted_and_listed(folder):
    names = [*(f"page{number}.PDF" for number in range(1, 11)), "slide.dng", "touched.psd"]
    for name in [*names, "notes.txt", "._page1.PDF"]:
        (folder / name).touch()
    assert "page5.PDF and 7 more" in run("init", folder).stderr
    assert f"12 ({', '.join(names)})" in run("overview", folder).stderr


def test_her_own_book_is_not_taken_for_a_scan(folder):
    run("describe", folder / "scan1.jpg", "--text", "It rained.")
    run("export", folder, "-o", folder / "book.pdf")
    assert (folder / "book.pdf").exists()
    assert "passed over" not in run("overview", folder).stderr
