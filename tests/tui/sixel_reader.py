"""Sixels back into a picture, dot by dot."""

import re

from PIL import Image

TOKEN = re.compile(r"#(\d+)(?:;2;(\d+);(\d+);(\d+))?|(?:!(\d+))?([?-~])|([$-])")


def read_sixels(text):
    width, height, body = re.fullmatch(r'\x1bP[\d;]*q"1;1;(\d+);(\d+)(.*)\x1b\\', text).groups()
    picture = Image.new("RGB", (int(width), int(height)), "magenta")
    pixels, palette, pen, x, y = picture.load(), {}, None, 0, 0
    for register, red, green, blue, repeat, dots, move in TOKEN.findall(body):
        if register:
            pen = register
            if red:
                palette[pen] = tuple(round(int(percent) * 255 / 100) for percent in (red, green, blue))
        elif move:
            x, y = 0, y + 6 * (move == "-")
        else:
            count = int(repeat or 1)
            for row in (row for row in range(6) if (ord(dots) - ord("?")) >> row & 1):
                for column in range(x, x + count):
                    pixels[column, y + row] = palette[pen]
            x += count
    return picture
