"""Changing what the collection knows of its narrators."""

from datetime import date

from foci_voice.cards.family import Narrator
from foci_voice.collection.store import Collection
from foci_voice.errors import FociError

EARLIEST_BIRTH = 1850


def set_up(
    collection: Collection, name: str | None, born: int | None, home: str | None, language: str | None
) -> None:
    """Make `name` the narrator. Whatever is not given stays as it was, and earlier narrators are kept."""
    if born is not None and not EARLIEST_BIRTH <= born <= date.today().year:
        raise FociError(f"{born} is not a year of birth. Give all four figures, such as 1945.")
    code = language and language.strip().lower().replace("_", "-").partition("-")[0]
    if code and not _whisper_knows(code):
        raise FociError(f"Whisper knows no language “{language}”. Give its code, such as en, cy or pl.")
    family, name = collection.family, name and " ".join(name.split())
    known = family.narrator
    if name and known.name:
        same = (other for other in family.narrators if (other.name or "").casefold() == name.casefold())
        known = next(same, Narrator(language=known.language))
    narrator = Narrator(name or known.name, born or known.born, code or known.language)
    family.narrators = [narrator, *(other for other in family.narrators if other != known)]
    family.home = home or family.home
    collection.save_family()


def _whisper_knows(code: str) -> bool:
    if code == "en":  # spares the slow import
        return True
    from faster_whisper.tokenizer import _LANGUAGE_CODES

    return code in _LANGUAGE_CODES
