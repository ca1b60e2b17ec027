"""What a photo's tags held before Foci wrote to it."""

import msgspec


class Prior(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a person wrote with another program: a starting point for the card."""

    title: str = ""
    caption: str = ""
    people: tuple[str, ...] = ()
    place: str = ""
    date: str = ""  # EDTF; never a scan date or a padded one
    keywords: tuple[str, ...] = ()


class Originals(msgspec.Struct, frozen=True, omit_defaults=True):
    """One file's tags as they would be without Foci."""

    values: dict[str, list[str]] = {}
    overruled: dict[str, str] = {}  # a tag that another program corrected -> mark of the card's value then
    modified: int | None = None  # the file's time before our first write, in nanoseconds


class Tagging(msgspec.Struct, omit_defaults=True):
    """What `metadata` remembers between writes. Others look only at `warning` and `is_behind`.

    A mark is a short hash by which our own words are known again, so that none of them are kept here.
    """

    warning: str | None = None  # why the photo or its sidecar was left alone
    is_behind: bool = False  # and whether that file still holds words of an earlier card
    photo: Originals | None = None  # None until the file has been read
    sidecar: Originals | None = None
    plain_sidecar: Originals | None = None  # photo.xmp, which ours would hide
    marks: str = ""  # of all that is ours in the two files, with spaces between
    plain_marks: str = ""  # of what another program copied from us into photo.xmp, where it stays
    sentences: str = ""  # of every sentence we ever wrote, since another program may write an old copy back
