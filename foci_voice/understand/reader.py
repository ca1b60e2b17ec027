"""Deriving a card from a photo's record and from memory."""

from msgspec.structs import replace

from foci_voice.cards.card import Card, Field
from foci_voice.cards.reading import Carry, Evidence, Fact
from foci_voice.cards.record import Edit, Record
from foci_voice.understand import foreign, layering, typed
from foci_voice.understand.dates.calendar import Setting
from foci_voice.understand.headings import title_of
from foci_voice.understand.memory import Memory
from foci_voice.understand.names.spelling import spellings_in_edit
from foci_voice.understand.reading import Reading, read
from foci_voice.understand.scene import Scene, Source
from foci_voice.understand.text.words import Word, split_words, written

PERSONAL_KINDS = ("name", "unsure", "sex", "about", "context", "perhaps")


def derive(record: Record, memory: Memory, previous: Record | None = None, steps: int = 1) -> Record:
    """A copy of the record with its card, and all that goes with the card, worked out afresh."""
    return derive_in(memory.scene(record, previous), steps)


def derive_in(scene: Scene, steps: int = 1) -> Record:
    record = scene.record
    edits = {edit.field: edit for edit in sorted(record.edits, key=lambda edit: edit.at)}
    reading, remark = _read_takes(scene)
    if _learn_spellings(scene, reading, edits):
        scene.known.unlearn([fact for fact in scene.known.learned() if fact.kind != "spelling"])
        scene.questions.clear()
        reading, remark = _read_takes(scene)
    carry = _carry_on(scene, reading, steps)
    texts = layering.lay_over(scene, reading, edits)
    card, evidence = _card(scene, reading, texts)
    is_open = not edits.keys() & {"people", "place", "date"}
    return replace(
        record,
        card=card,
        evidence=evidence,
        passed_over=reading.passed_over,
        person_ids=list(reading.people),
        facts=_worth_keeping(scene, reading),
        carry=carry,
        question=scene.questions[0] if scene.questions and is_open else None,
        remark=remark,
    )


def check_edit(field: Field, value: str) -> None:
    if field == "date" and value.strip():
        typed.read_date(value, Setting())


def rename_on(record: Record, memory: Memory) -> Record:
    """Bring the names on a card up to date after a rename, a merge or a respelling."""
    people = list(map(memory.chief, record.person_ids))
    shown = {person: name for person in people if (name := memory.shown(person))}
    card = replace(record.card, people=list(shown.values()))
    if record.card.title == title_of(record.card):
        card.title = title_of(card)
    renamed = {old: shown.get(person) for old, person in zip(record.card.people, people, strict=True)}
    evidence = []
    for item in record.evidence:
        if item.field != "people":
            evidence.append(item)
        elif new := renamed.get(item.value):
            evidence.append(
                replace(item, value=new, memory=item.memory and item.memory.replace(item.value, new))
            )
    return replace(record, card=card, person_ids=list(shown), evidence=evidence)


def _read_takes(scene: Scene) -> tuple[Reading, str | None]:
    english: list[Word] = []
    others: list[list[Word]] = []
    for number, take in enumerate(scene.record.takes):
        words = split_words(take.text, number)
        if words and foreign.is_foreign(words, take.language):
            others.append(words)
        else:
            english += words
    reading = read(scene, english) if english else Reading()
    for words in others:
        foreign.add_what_is_safe(scene, words, reading)
        later = next(
            (
                i
                for i, word in enumerate(reading.story)
                if word.take > words[0].take and "corrected" not in word.tags
            ),
            len(reading.story),
        )
        reading.story[later:later] = words
    return reading, foreign.REMARK if others else None


def _learn_spellings(scene: Scene, reading: Reading, edits: dict[Field, Edit]) -> bool:
    """A name retyped as one that sounds the same was misheard, and is mended from now on."""
    heard = {
        "people": "; ".join(map(scene.known.shown, reading.people)),
        "place": reading.place[0].place if reading.place else "",
        "story": written(reading.story),
    }
    said = {word.key for word in reading.story}
    spellings = [
        Fact("spelling", key, spelling, edit.at)
        for field, edit in edits.items()
        for key, spelling in spellings_in_edit(heard.get(field, ""), edit.value)
        if said.issuperset(key.split())
    ]
    scene.known.learn(spellings)
    return bool(spellings)


def _carry_on(scene: Scene, reading: Reading, steps: int) -> list[Carry]:
    """ "The next five are all Tenby" fills what each of those photos leaves unsaid."""
    earlier = scene.previous.carry if scene.previous and steps > 0 else []
    reaching = [Carry(carry.words, carry.remaining - steps) for carry in earlier if carry.remaining >= steps]
    for words in [*reading.directions.for_this_photo, *(carry.words for carry in reversed(reaching))]:
        aside = Scene(scene.record, scene.known, scene.narrators, scene.weights, scene.home, scene.previous)
        shared = read(aside, split_words(f"This is {words}."))
        source = Source(words, "said_of_the_next_photos")
        reading.people = reading.people or dict.fromkeys(shared.people, source)
        reading.place = reading.place or (shared.place and (shared.place[0], source))
        reading.date = reading.date or (shared.date and (shared.date[0], source))
        reading.occasion = reading.occasion or (shared.occasion and (shared.occasion[0], source))
    return [carry for carry in (*reaching, *reading.directions.carry) if carry.remaining > 0]


def _card(scene: Scene, reading: Reading, texts: layering.Texts) -> tuple[Card, list[Evidence]]:
    old = scene.record.card
    card = Card(
        old.file,
        old.number,
        settled=old.settled,
        keywords=list(reading.keywords),
        story=written(reading.story),
    )
    card.transcript = " ".join(take.text for take in scene.record.takes)
    card.people = list(map(scene.known.shown, reading.people))
    evidence = [
        source.evidence("people", name)
        for name, source in zip(card.people, reading.people.values(), strict=True)
    ]
    if reading.place:
        located, source = reading.place
        card.place, card.region, card.country = located.place, located.region, located.country
        where = ", ".join(filter(None, (located.region, located.country)))
        evidence.append(
            Evidence(
                "place",
                located.place,
                source.words,
                source.rule,
                source.memory or (located.memory and f"{where}: {located.memory}"),
            )
        )
    if reading.date:
        card.date = reading.date[0]
        evidence.append(reading.date[1].evidence("date", card.date.text))
    if reading.occasion:
        card.occasion = reading.occasion[0]
        evidence.append(reading.occasion[1].evidence("occasion", card.occasion))
    evidence += [source.evidence("keywords", word) for word, source in reading.keywords.items()]
    card.title = title_of(card)
    for field, (text, source) in texts.items():
        setattr(card, field, text)
        evidence.append(source.evidence(field, text))
    return card, evidence


def _worth_keeping(scene: Scene, reading: Reading) -> list[Fact]:
    """Not the name of everyone in a story: only those pictured, related to someone, or dated."""
    facts = scene.known.learned()
    linked = {
        person for fact in facts if fact.kind not in PERSONAL_KINDS for person in (fact.subject, fact.of)
    }
    described = {fact.subject for fact in facts if fact.kind == "about"}
    kept = linked | described | reading.people.keys() | reading.ruled_out.keys()
    return [fact for fact in facts if fact.kind not in PERSONAL_KINDS or fact.subject in kept]
