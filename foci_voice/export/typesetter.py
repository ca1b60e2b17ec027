"""Runs Typst in a process of its own, because it never gives its memory back.

Turns FOLDER/book.typ into FOLDER/book.pdf, and prints why if that could not be PDF/A.
"""

import re
import sys
from pathlib import Path

import typst


def typeset(folder: Path) -> str:
    compiler = typst.Compiler(folder / "book.typ")
    try:
        compiler.compile(output=folder / "book.pdf", pdf_standards="a-2b")
    except typst.TypstError as refusal:
        compiler.compile(output=folder / "book.pdf")
        return _why_not_archival(refusal)
    return ""


def _why_not_archival(refusal: typst.TypstError) -> str:
    lost = dict.fromkeys(re.findall(r'the text `"(.+?)"` could not be displayed', refusal.diagnostic))
    if not lost:
        return f"The book is an ordinary PDF, not PDF/A: {refusal.message}"
    return (
        f"No font on this computer has {' '.join(list(lost)[:20])}, so the book shows boxes there and is "
        "not PDF/A. Install a font that has them (the Noto family has nearly all) and export again."
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(typeset(Path(sys.argv[1])).encode())
