"""Runs Typst in a process of its own, because it never gives its memory back.

`typeset X.typ` makes X.pdf, and prints why if that could not be PDF/A. `measure X.typ` prints its <measures>.
"""

import re
import sys
from pathlib import Path

import typst


def measure(template: Path) -> str:
    return typst.Compiler(template).query("<measures>", field="value", one=True)


def typeset(template: Path) -> str:
    compiler, out = typst.Compiler(template), template.with_suffix(".pdf")
    try:
        compiler.compile(output=out, pdf_standards="a-2b")
    except typst.TypstError as refusal:
        compiler.compile(output=out)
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
    job = {"measure": measure, "typeset": typeset}[sys.argv[1]]
    sys.stdout.buffer.write(job(Path(sys.argv[2])).encode())
