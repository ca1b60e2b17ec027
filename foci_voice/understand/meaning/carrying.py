"""What she says of the photos to come: "the next five are all Tenby"."""

from msgspec.structs import replace

from foci_voice.cards.reading import Carry, Claim
from foci_voice.understand import gazetteer
from foci_voice.understand.dates import numbers
from foci_voice.understand.meaning import dating, naming, setting
from foci_voice.understand.meaning.people import Cast
from foci_voice.understand.meaning.scene import Scene
from foci_voice.understand.tagger.tagging import Found

FEW, ALL_THE_REST = 3, 10
RULE = "said_of_the_next_photos"
WITH_THIS_ONE = {"this", "these"}


def carry_forward(cast: Cast) -> None:
    scene = cast.scene
    for run in scene.runs("ahead"):
        said, spans = [f for f in scene.tagged.mentions if f.words.start in run], (scene.span(run),)
        said = said or _town_at_the_end(scene, run)
        mark = dating.mark_of(scene.take.id, spans[0][0])
        claims = []
        for found in said:
            if found.kind == "place":
                claims.append(Claim((), "place", RULE, (setting.place_of(scene, found, True),)))
                naming.ask_once(scene, spans, scene.things[found][0])
            elif found.kind == "date" and (dated := dating.stated(scene, found)):
                claims.append(Claim((), "date", RULE, date=dated.date))
            elif found.kind == "occasion":
                claims.append(Claim((), "occasion", RULE, (setting.occasion_text(scene, found),)))
            elif found in cast.figure and not any(other.owners.get(found, 0) > 0.5 for other in said):
                claims.append(Claim((), "people", RULE, tuple(cast.identify(cast.figure[found]))))
        words = [scene.words[i] for i in run if not any(i in found.words for found in said)]
        keys = {word.key for word in words}
        counts = [read[0] for at in range(len(words)) if (read := numbers.number(words, at)) and read[0] > 1]
        count = (
            counts[0]
            if counts
            else 2
            if "couple" in keys
            else FEW
            if "few" in keys
            else 1
            if "one" in keys
            else ALL_THE_REST
        )
        carry = Carry(spans, tuple(replace(claim, leans_on=mark) for claim in claims), count)
        scene.learn(spans, mark)
        scene.carries.append(carry)
        if keys & WITH_THIS_ONE:
            _fill(scene, [replace(claim, spans=spans) for claim in claims])
        scene.messages.append(
            "I could not tell what the next photos share."
            if not claims
            else f"Noted for the next {'photo' if count == 1 else f'{count} photos'}."
        )


def _town_at_the_end(scene: Scene, run: range) -> list[Found]:
    """Whisper may leave it without a capital, and the model then misses it."""
    endings = (run[-length:] for length in (2, 1))
    return [Found("place", words, shown=1) for words in endings if gazetteer.look_up(scene.text(words))][:1]


def carry_on(scene: Scene, steps: int) -> None:
    """A photo's first take gets what was said ahead of it, for the fields that it leaves empty."""
    earlier = scene.previous.carry if scene.previous and steps > 0 and not scene.record.takes else []
    for carry in reversed([carry for carry in earlier if carry.remaining >= steps]):
        _fill(scene, list(carry.claims))
        if carry.remaining > steps:
            scene.carries.insert(0, Carry((), carry.claims, carry.remaining - steps))


def _fill(scene: Scene, claims: list[Claim]) -> None:
    fields = scene.fields()
    filled = {*fields.single, *["people"] * bool(fields.people)} - (
        {"place"} if not fields.place_ids else set()
    )
    scene.claims += [claim for claim in claims if claim.field not in filled]
