"""What EXIF, IPTC and XMP have in common, and what the files that hold them have."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from foci_voice.metadata.splices import Span, Splice

Values = dict[str, list[str]]


class Block(ABC):
    """One run of tags in a file. Every value is a list of texts, empty for a tag that is absent."""

    def __init__(self, values: Values) -> None:
        self.values = values  # as read; has a key for every tag that this kind of block can hold
        self.inner: Sequence[Block] = ()  # blocks that lie within this one, and are written with it
        self.changes: Values = {}
        self.ours: set[str] = set()  # tags that hold words of ours, which must not linger once replaced

    @property
    def is_changed(self) -> bool:
        return bool(self.changes)

    def fitted(self, tag: str, text: str) -> str:
        """The text as it will be read back from this tag."""
        return text

    @abstractmethod
    def data(self) -> bytes:
        """The block with its changes made; empty if nothing is left of it."""


class Container(ABC):
    """A file. Its blocks include an empty one for each kind that it lacks and should have."""

    blocks: list[Block]
    comments: Sequence[bytes] = ()  # the format's own, which are read but never changed

    @abstractmethod
    def picture(self) -> list[Span]:
        """Where the image data lies."""

    @abstractmethod
    def read_blocks(self) -> None:
        """A step of its own, since a picture can be found in a file whose tags are damaged."""

    @abstractmethod
    def splices(self) -> list[Splice]:
        """What puts the blocks' changes into the file."""
