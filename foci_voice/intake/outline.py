"""Where one print lies on a sheet."""

import math
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image


@dataclass(frozen=True)
class Outline:
    x: float  # of its middle, in dots
    y: float
    width: float
    height: float
    tilt: float  # degrees clockwise, from -45 to 45

    @classmethod
    def around(cls, points: cv2.typing.MatLike) -> Self:
        (x, y), (width, height), angle = cv2.minAreaRect(points)
        if (turns := round(angle / 90)) % 2:
            width, height = height, width
        return cls(x + 0.5, y + 0.5, width + 1, height + 1, angle - 90 * turns)

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def corners(self) -> NDArray[np.float32]:
        """Clockwise from the top left."""
        places = ((0, 0), (self.width, 0), (self.width, self.height), (0, self.height))
        return np.array([self.point(*place) for place in places], np.float32)

    def point(self, across: float, down: float) -> tuple[float, float]:
        """Where a dot of the straightened print is on the sheet."""
        cos, sin = math.cos(math.radians(self.tilt)), math.sin(math.radians(self.tilt))
        across, down = across - self.width / 2, down - self.height / 2
        return self.x + across * cos - down * sin, self.y + across * sin + down * cos

    def shared_with(self, other: Self) -> float:
        return cv2.intersectConvexConvex(self.corners, other.corners)[0]

    def grown(self, left: float, top: float, right: float, bottom: float) -> Self:
        x, y = self.point((self.width + right - left) / 2, (self.height + bottom - top) / 2)
        return replace(self, x=x, y=y, width=self.width + left + right, height=self.height + top + bottom)

    def scaled(self, by: float) -> Self:
        return replace(self, x=self.x * by, y=self.y * by, width=self.width * by, height=self.height * by)

    def straightening(self) -> tuple[float, ...]:
        """The affine map from the straightened print to the sheet."""
        (x, y), (across_x, across_y), (down_x, down_y) = self.point(0, 0), self.point(1, 0), self.point(0, 1)
        return across_x - x, down_x - x, x, across_y - y, down_y - y, y

    def cut_from(self, sheet: Image.Image) -> Image.Image:
        size, how = (round(self.width), round(self.height)), Image.Resampling.BICUBIC
        return sheet.transform(size, Image.Transform.AFFINE, self.straightening(), how, fillcolor="white")


def covered_by(outlines: list[Outline], size: tuple[int, int]) -> NDArray[np.bool_]:
    """For each dot of a sheet of that width and height."""
    covered = np.zeros(size[::-1], np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(covered, outline.corners.round().astype(np.int32), (1,))
    return covered > 0
