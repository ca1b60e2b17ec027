"""The finder's own process: a picture's path in, and the areas of its faces out."""

import sys
from pathlib import Path

import cv2
import cv2.data
import msgspec
import numpy as np
from PIL import Image

from foci_voice.cards.faces import Area

CASCADE = Path(cv2.data.haarcascades) / "haarcascade_frontalface_alt2.xml"
SIDE = 1400
MOST_ENLARGED = 2  # the cascade sees nothing under 20 pixels, and beyond this it sees faces in the grain
SCALE_STEP = 1.1
LEAST_VOTES = 8


def faces_in(picture: Path) -> list[Area]:
    with Image.open(picture) as image:
        scale = min(SIDE / max(image.size), MOST_ENLARGED)
        width, height = (max(1, round(side * scale)) for side in image.size)
        grey = np.asarray(image.convert("L").resize((width, height), Image.Resampling.BICUBIC))
    boxes, votes = _classifier().detectMultiScale2(grey, SCALE_STEP, LEAST_VOTES - 1)
    found: list[Area] = []
    for _, (left, top, w, h) in sorted(zip(votes, np.asarray(boxes).tolist(), strict=True), reverse=True):
        area = Area((left + w / 2) / width, (top + h / 2) / height, w / width, h / height)
        if not any(area.is_on(surer) for surer in found):
            found.append(area)
    return found


def _classifier() -> cv2.CascadeClassifier:
    """From memory, since on Windows OpenCV opens no path with an accent in it."""
    storage = cv2.FileStorage(CASCADE.read_text("utf-8"), cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
    classifier = cv2.CascadeClassifier()
    classifier.read(storage.getFirstTopLevelNode())
    return classifier


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.encode(faces_in(Path(sys.argv[1]))))
