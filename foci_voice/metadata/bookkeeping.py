"""Telling people and keywords from the tags by which photo managers keep their own order."""

import re

_NOBODY = re.compile(  # digiKam writes its three in the language of its menus
    r"(ignored|unknown|unconfirmed|unnamed|unidentified)( (person|people|faces?))?[\W\d]*"
    r"|ignoriert|unbekannt|unbestätigt|ignorée?s?|inconnue?s?|non confirmée?s?"
    r"|ignorad[oa]s?|desconocid[oa]s?|sin confirmar|desconhecid[oa]s?|não confirmad[oa]s?"
    r"|ignorat[oaie]|sconosciut[oaie]|non confermat[oaie]|genegeerd|onbekend|onbevestigd|niet bevestigd"
    r"|(person|face)[\W\d]*|[\da-f]{16}",  # Picasa's number for a face
    re.IGNORECASE,
)
_PEOPLE = re.compile(r"people|persons?|personen|personnes|personas|persone|pessoas", re.IGNORECASE)
_GROUP = re.compile(r"family|friends|relatives|colleagues|neighbou?rs|others?", re.IGNORECASE)
_PROGRAM = re.compile(r"darktable|_digikam_\w+", re.IGNORECASE)


class TagTree:
    """A file's hierarchical keywords. Programs also list each step of a path as a plain keyword."""

    def __init__(self, texts: list[str]) -> None:
        paths = [_steps(text) for text in texts]
        groups = {path[:end] for path in paths for end in range(1, len(path))}
        self.people = [
            path[-1]
            for path in paths
            if path[1:] and _PEOPLE.fullmatch(path[0]) and path not in groups and _is_fact(path)
            if not _GROUP.fullmatch(path[-1])
        ]
        internal = {step for path in paths if not _is_fact(path) for step in path}
        headings = {step for path in paths if path[1:] and _PEOPLE.fullmatch(path[0]) for step in path}
        meant = {path[-1] for path in paths if _is_fact(path) and path not in groups}
        self._not_keywords = (internal | headings) - meant

    def is_keyword(self, word: str) -> bool:
        return word not in self._not_keywords and _is_fact(_steps(word))


def is_nobody(name: str) -> bool:
    return bool(_NOBODY.fullmatch(name))


def _steps(path: str) -> tuple[str, ...]:
    return tuple(step.strip() for step in re.split("[|/]", path))


def _is_fact(path: tuple[str, ...]) -> bool:
    is_no_person = _PEOPLE.fullmatch(path[0]) and any(map(is_nobody, path[1:]))
    return not (_PROGRAM.fullmatch(path[0]) or is_no_person)
