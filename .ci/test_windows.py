"""What only Windows can show. `.ci/wine` runs these."""

import ctypes
import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import platformdirs
import pytest
from PIL import Image
from pypdf import PdfReader

import foci_voice
from foci_voice.demo.samples import lay_out
from foci_voice.visit.machine_check import check_libraries
from foci_voice.visit.shortcut import make_shortcut
from tests.conftest import own_folders  # noqa: F401
from tests.flow import describe, make_shoebox, run
from tests.support import make_scan


def test_every_module_can_be_loaded():
    names = {module.name for module in pkgutil.walk_packages(foci_voice.__path__, "foci_voice.")}
    for name in sorted(names - {"foci_voice.__main__"}):
        import_module(name)
    assert "foci_voice.tui.app" in names


def test_the_libraries_get_the_runtime_that_we_bring():
    import_module("pikepdf")  # which has an older one
    [finding] = check_libraries()
    assert finding.state == "ok", finding.says
    kernel, path = ctypes.WinDLL("kernel32"), ctypes.create_unicode_buffer(1000)
    kernel.GetModuleHandleW.restype = ctypes.c_void_p
    kernel.GetModuleFileNameW(ctypes.c_void_p(kernel.GetModuleHandleW("msvcp140.dll")), path, len(path))
    assert Path(path.value) == Path(sys.prefix, "msvcp140.dll")


def test_a_book_that_is_open_in_a_viewer_is_named_and_made_again_later(tmp_path):
    def is_printed():
        return any("donkey" in page.extract_text() for page in PdfReader(book).pages)

    folder, book = make_shoebox(tmp_path / "box"), tmp_path / "book.pdf"
    describe(folder / "scan1.jpg", "That's Mary at Whitby in 1968.")
    describe(folder / "scan2.jpg", "That's Mary on a donkey.")
    run("export", folder, "-o", book)
    with book.open("rb"):
        said = run("describe", folder / "scan2.jpg", "--text", "Scratch that.", exit_code=1).stderr
    assert "book.pdf may still hold" in said and "open in another program" in said and is_printed()
    run("batch", folder)
    assert not is_printed()


def test_a_pdf_is_cut_and_not_left_open(tmp_path):
    scans = tmp_path / "Zoë.pdf"
    with Image.open(make_scan(tmp_path / "print.png", (900, 600))) as picture:
        picture.save(scans)
    assert "New photos: 1." in run("cut", scans, "--yes").stdout
    scans.unlink()


def test_a_demo_whose_book_is_open_is_left_whole():
    top = lay_out(None)
    with (top / "Foci" / "Catalogue.pdf").open("wb"):
        before = set(top.rglob("*"))
        with pytest.raises(PermissionError, match=r"Catalogue\.pdf"):
            lay_out(None)
        assert set(top.rglob("*")) == before
    assert lay_out(None) == top


def test_the_icon_starts_the_program_on_her_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_desktop_path", lambda: tmp_path)
    python = ctypes.create_unicode_buffer(1000)  # Wine's cmd ignores chcp, so it can read no accent
    ctypes.WinDLL("kernel32").GetShortPathNameW(sys.executable, python, len(python))
    monkeypatch.setattr(sys, "executable", python.value)
    [icon] = make_shortcut(make_shoebox(tmp_path / "Gran's 50% & more", count=1))
    done = subprocess.run(["cmd", "/c", icon], input=b"\r\n", capture_output=True, timeout=300)
    assert b"A sitting needs a terminal" in done.stderr  # said only of a folder that is there
