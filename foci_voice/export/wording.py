"""Small phrases that every export words alike."""


def listed(names: list[str]) -> str:
    """ "Dennis, Alison and Peter" """
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
