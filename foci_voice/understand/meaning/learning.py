"""What memory keeps about someone whom she speaks of."""

from foci_voice.cards.reading import Fact
from foci_voice.understand import roles
from foci_voice.understand.knowledge import name_keys
from foci_voice.understand.meaning import naming
from foci_voice.understand.meaning.figures import Figure, detail_after
from foci_voice.understand.meaning.scene import LIKELY, TOLD, Scene
from foci_voice.understand.names.hearing import NameHeard
from foci_voice.understand.roles import Description
from foci_voice.understand.tagger.tagging import Found

Names = list[tuple[list[Found], NameHeard]]  # each with the mentions that it is made of
Relations = list[tuple[Found, Description, str]]  # each with whose it is

SURE_LINK = 0.5  # that a name and a relation are one person's; a less sure guess is not remembered
LONGEST_REMARK = 12  # words
CONTEXT_WORDS = 30
KIN_TITLES = ("aunt", "uncle", "cousin", "grandmother", "grandfather")


def learn_of(
    scene: Scene, figure: Figure, person: str, kind: str, names: Names, relations: Relations
) -> None:
    is_new = not scene.known.shown(person)
    for mentions, heard in names:
        spans, title = scene.spans(*mentions), name_keys(heard.choices[0])[0]
        if not (figure.is_narrator and scene.known.names(person) and figure.shown < LIKELY):
            naming.learn_name(scene, spans, kind, person, heard)
        role = title if roles.table("kin").get(title) in KIN_TITLES else roles.table("offices").get(title)
        if role and not relations and kind == "name":
            scene.learn(spans, Fact("role", person, role, scene.narrator))
    for found, description, owner in sorted(relations, key=lambda relation: relation[1].role == "child"):
        is_sure = not figure.names or max(found.same.get(m, 0) for m in figure.mentions) >= SURE_LINK
        if is_sure and owner != person:
            _learn_relation(scene, figure, person, found, description, owner)
    for found in filter(scene.is_new, figure.names[:1] if is_new and kind == "name" else []):
        _learn_what_is_said(scene, found, person)


def _learn_relation(
    scene: Scene, figure: Figure, person: str, found: Found, description: Description, owner: str
) -> None:
    spans = scene.spans(found) or scene.spans(*figure.mentions)[:1]
    if description.role and (figure.names or description.is_kin):
        scene.learn(spans, Fact("role", person, _role_words(scene, person, description, owner), owner))
        owners = {mention.kind for mention, chance in found.owners.items() if chance >= LIKELY}
        scene.learn(
            spans, *[Fact("by relation", person, "", owner)] * (owners == {"relation"} and not figure.names)
        )
    told = f"{description.words} {description.detail}".strip()
    stems = roles.stems_of(told.split())
    if figure.names and stems and scene.is_new(found) and (description.picks_out or not description.is_kin):
        words = range(found.words.start, detail_after(scene, found).stop)
        scene.learn((scene.span(words),), Fact("about", person, told, " ".join(sorted(stems))))


def _role_words(scene: Scene, person: str, description: Description, owner: str) -> str:
    """ "He was the youngest", said of a brother, makes him the youngest brother and not a child."""
    held = [
        role
        for role in scene.known.roles(person, owner)
        if roles.is_kin(role) and roles.broad(role) != "child"
    ]
    is_only_an_order = description.role == "child" and roles.birth_order(description.words)
    return f"{description.words} {held[0]}" if held and is_only_an_order else description.words


def _learn_what_is_said(scene: Scene, name: Found, person: str) -> None:
    """ "..., who ran the post office" describes someone; the words near their name help to find them."""
    new, start = scene.tagged.new, name.words.stop
    near = range(max(new.start, start - CONTEXT_WORDS // 2), min(start + CONTEXT_WORDS, new.stop))
    told = next((run for run in scene.runs(scene.purpose(name)) if name.words.start in run), near)
    told = range(max(near.start, told.start), min(near.stop, told.stop))
    if scene.purpose(name) not in TOLD:
        return
    if start in told and scene.words[start].key == "who":
        ends = (index + 1 for index in range(start + 1, told.stop) if scene.words[index].pause)
        remark = range(start, min(next(ends, told.stop), start + LONGEST_REMARK))
        stems = " ".join(sorted(roles.stems_of(scene.keys(remark))))
        scene.learn((scene.span(remark),), Fact("about", person, scene.text(remark), stems))
    mentioned = {
        index for found in scene.tagged.mentions if found.kind in ("name", "date") for index in found.words
    }
    if stems := " ".join(sorted(roles.stems_of(scene.words[i].key for i in told if i not in mentioned))):
        scene.learn((scene.span(told),), Fact("context", person, "", stems))
