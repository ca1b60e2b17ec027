"""Finding a person from a few words by themselves: typed, or in "from now on call him ..."."""

from foci_voice.understand.knowledge import sex_of
from foci_voice.understand.people import resolver, roles
from foci_voice.understand.people.figures import Cast
from foci_voice.understand.scene import Scene
from foci_voice.understand.story.directions import Calling
from foci_voice.understand.survey import survey
from foci_voice.understand.text.words import key_of, split_words


def people_meant_by(scene: Scene, words: str) -> list[str]:
    """Who "Mary", "my father" or "Susan's boy" is, by the reader's own rules."""
    apart = Scene(scene.record, scene.known, scene.narrators[-1:], scene.weights)
    cast = Cast(apart, survey(apart, split_words(words)).mentions)
    figure = next((cast.figure[mention] for mention in cast.mentions if not mention.owns), None)
    if not figure:
        return resolver.by_name(scene.known, words)
    if figure.kind == "narrator":
        return apart.narrators
    described = cast.described(*figure.descriptions[0]) if figure.descriptions else []
    likely = list(filter(scene.known.names, described))
    return resolver.by_name(scene.known, figure.name, likely) if figure.names else described


def learn_calling(cast: Cast, calling: Calling, pictured: list[str]) -> None:
    """ "Call him ..." means the last man named in that take, or else the first in the picture."""
    scene, known = cast.scene, cast.scene.known
    pronoun_sex = roles.table("pronouns").get(key_of(calling.who))
    if calling.who and not pronoun_sex:
        people = people_meant_by(scene, calling.who)
    else:
        said = (m for m in reversed(cast.mentions) if scene.passage.words[m.start].take == calling.take)
        near = [*(person for m in said for person in cast.figure[m].ids), *pictured, *cast.in_last_photo()]
        sex = pronoun_sex or sex_of(calling.name)
        people = [p for p in near if p not in known.narrators and roles.sexes_agree(known.sex(p), sex)][:1]
    if len(people) == 1:
        scene.learn("called", people[0], calling.name, scene.record.takes[calling.take].at)
    else:
        scene.questions.append(f"Who is to be called {calling.name}?")
