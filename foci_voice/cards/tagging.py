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


class Tagging(msgspec.Struct, omit_defaults=True):
    """What `metadata` must remember between writes. Nothing else looks inside, except for `warning`."""

    warning: str | None = None  # why the photo or its sidecar was left alone
