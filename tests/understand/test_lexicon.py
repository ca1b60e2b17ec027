from foci_voice.understand.names import lexicon


def test_rare_names_are_listed_and_garbled_ones_are_not():
    assert lexicon.zipf("smith") > lexicon.zipf("hotchkiss") > lexicon.zipf("hotchbus") == 0
    assert lexicon.zipf("") == lexicon.zipf("zzzz" * 9) == lexicon.zipf("łódź") == 0
    assert "hotchkiss" in lexicon.words_like("hotchbus")


def test_letters_that_could_be_said_are_likelier():
    assert lexicon.spellability("zurnford") > lexicon.spellability("zurnflrd") + 5


def test_a_damaged_file_is_made_again(tmp_path, monkeypatch):
    (tmp_path / lexicon.FILE_NAME).write_bytes(b"PK\x03\x04 cut short")
    monkeypatch.setattr(lexicon, "models_folder", lambda: tmp_path)
    made = lexicon._lexicon.__wrapped__()
    assert len(made.words) == len(lexicon._lexicon.__wrapped__().words) > 250_000
