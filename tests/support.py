"""Small things that many tests need."""

import random
import shutil

import pytest
from PIL import Image


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


def make_scan(path, size=(300, 200)):
    """A picture that no other name gives."""
    path.parent.mkdir(parents=True, exist_ok=True)
    noise = Image.frombytes("RGB", (12, 8), random.Random(path.name).randbytes(288))
    noise.resize(size, Image.Resampling.BICUBIC).save(path)
    return path
