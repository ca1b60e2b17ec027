"""Who each figure is: someone in memory, or someone new."""

from dataclasses import replace

from foci_voice.cards.reading import Doubt, Fact
from foci_voice.understand import identity, roles
from foci_voice.understand.knowledge import name_keys, new_id, sex_of
from foci_voice.understand.meaning import guessing, naming
from foci_voice.understand.meaning.figures import POSSESSIVE, Figure, follows_an_owner
from foci_voice.understand.meaning.learning import Names, Relations, learn_of
from foci_voice.understand.meaning.scene import LIKELY, Scene
from foci_voice.understand.names.hearing import NameHeard
from foci_voice.understand.roles import Description
from foci_voice.understand.summing.fields import GUESSED
from foci_voice.understand.tagger.tagging import Found
from foci_voice.understand.text.dictionary import short_for
from foci_voice.understand.text.words import key_of

MOST_CHOICES = 5
CHILDREN = ("child", "kid", "bairn", "wean")
PAIRS = {"parent": ("mother", "father"), "grandparent": ("grandmother", "grandfather")}


class Cast:
    def __init__(self, scene: Scene, figures: list[Figure]) -> None:
        self.scene, self.known = scene, scene.known
        self.figures = [figure for figure in figures if any(map(scene.is_new, figure.mentions))]
        self.figure = {found: figure for figure in figures for found in figure.mentions}
        self._begun: set[Figure] = set()
        self._starting = {found.words.start: found for found in scene.tagged.mentions}

    def identify(self, figure: Figure) -> list[str]:
        """Whoever owns a relative is identified on the way."""
        if figure not in self._begun:
            self._begun.add(figure)
            figure.ids = self._group(figure) if figure.is_group else self._one(figure)
            self.scene.things |= dict.fromkeys(figure.mentions, figure.ids)
        return figure.ids

    def settle(self, figure: Figure, person: str) -> None:
        self._begun.add(figure)
        figure.ids = [person]

    def owner(self, found: Found) -> str | None:
        """Whom the model takes a relative, an age or a wedding to belong to."""
        owners = (
            o for o in found.owners if o in self.figure and self.figure[o] is not self.figure.get(found)
        )
        best = max(
            owners,
            key=lambda other: (round(found.owners[other], 1), not self.figure[other].is_group),
            default=None,
        )
        return (
            next(iter(self.identify(self.figure[best])), None) if best and found.owners[best] >= 0.3 else None
        )

    def owner_of(self, found: Found, description: Description) -> str | None:
        if description.whose == "narrator":
            return self.scene.narrator
        is_owned = description.whose in ("male", "female", "anyone")
        if owner := self.owner(found):
            return owner
        if follows_an_owner(self.scene, found):
            named = next((f for f in self.figure if f.words.stop == found.words.start), None)
            return next(iter(self.identify(self.figure[named])), None) if named else None
        if not is_owned:
            return self.scene.narrator
        return self._named_before(found, description.whose) or self._in_last_photo(description.whose)

    def _named_before(self, found: Found, sex: str) -> str | None:
        """Who "her" means, if she has just named a woman."""
        before = (f for f in reversed(self.figure) if f.kind == "name" and f.words.stop <= found.words.start)
        others = (self.figure[f] for f in before if self.figure[f] is not self.figure.get(found))
        people = (person for figure in others for person in self.identify(figure))
        return next((p for p in people if sex == "anyone" or roles.sexes_agree(sex, self.known.sex(p))), None)

    def _in_last_photo(self, sex: str | None) -> str | None:
        """Who "he" or "her" means, if only one there could be."""
        scene = self.scene
        people = scene.record.person_ids or (scene.previous.person_ids if scene.previous else [])
        fitting = [p for p in map(self.known.chief, people) if p != scene.narrator]
        fitting = [p for p in fitting if sex == "anyone" or roles.sexes_agree(sex, self.known.sex(p))]
        return fitting[0] if len(fitting) == 1 or (fitting and sex == "anyone") else None

    def relations(self, figure: Figure) -> Relations:
        """Each description that stands, with whose it is. One of "my sisters" is a sister."""
        said = [pair for pair in figure.descriptions if pair[0].slip < LIKELY] or (
            [] if figure.names else figure.descriptions
        )
        for found, group in figure.groups:
            noun = roles.split_noun(group.words)[0]
            if both := self._parts(found):  # "my mother and father, Wally and Edna"
                sex = self._sex_in_a_pair(figure, found)
                apt = [replace(one, whose=group.whose) for one in both if sex and one.sex == sex]
                said = [*said, *((found, one) for one in apt if len(apt) == 1)]
            elif group.role and group.count != 1:
                words = group.words.removesuffix(noun) + (roles.singular(noun) or noun)
                if group.role == "twin":  # "her twins" are her children, and "the twins" anyone's
                    words, group = "twin child", replace(group, role="child" * (group.whose != "the"))
                one = replace(group, words=words, count=1)
                if group.role in PAIRS and (sex := self._sex_in_a_pair(figure, found)):
                    one = replace(roles.describe(PAIRS[group.role][sex == "male"]), whose=group.whose)
                said = [*said, (found, one)]
        owners = [self.owner_of(found, description) for found, description in said]
        return [
            (found, description, owner)
            for (found, description), owner in zip(said, owners, strict=True)
            if owner
        ]

    def _parts(self, group: Found) -> list[Description]:
        parts = " ".join(self.scene.keys(group.words)).split(" and ")
        return [roles.describe(f"my {part.split()[-1]}") for part in parts if parts[1:]]

    def _sex_in_a_pair(self, figure: Figure, pair: Found) -> str | None:
        """In "my parents, Benito and Ramona", one known name settles both."""
        both = self._members(pair)
        sexes = {m: sex_of(naming.as_written(self.scene, m.names[0])) for m in both if m.names}
        others = [sex for member, sex in sexes.items() if member is not figure]
        if len(both) > 2 or sexes.get(figure) in others:
            return None
        return sexes.get(figure) or roles.other_sex(next(iter(others), None))

    def _members(self, group: Found) -> list[Figure]:
        return [f for f in dict.fromkeys(self.figure.values()) if any(said is group for said, _ in f.groups)]

    def _one(self, figure: Figure) -> list[str]:
        scene, relations = self.scene, self.relations(figure)
        is_wanted = figure.shown >= LIKELY or any(scene.purpose(f) == "fix" for f in figure.mentions)
        names = self._names(figure, is_wanted or any(description.is_kin for _, description, _ in relations))
        figure.rule = "narrator" if figure.is_narrator else "named" if names else "described"
        people, kind = self._fitting(figure, names, relations), "name"
        spans, kin = scene.spans(*figure.mentions)[:1], [r for r in relations if r[1].is_kin]
        implies = Fact("role", "", kin[0][1].words, kin[0][2]) if kin and not names else None
        if not people and implies and is_wanted and kin[0][1].whose != "a":
            people = guessing.guess(scene, *kin[0][1:])
            if len(people) == 1:
                figure.rule = GUESSED
                scene.doubts.append(Doubt(spans, "guess", people[0], implies=implies))
                return people
        if len(people) > 1:
            unsure = new_id(scene.record.id, "unsure", spans) if names else ""
            scene.doubts += [
                Doubt(spans, "which person", unsure, tuple(people[:MOST_CHOICES]), implies)
            ] * is_wanted
            kind, people, relations = "unsure", [unsure] * bool(unsure), []
        elif not people and names:
            people = [
                new_id(scene.record.id, key_of(names[0][1].choices[0]), [r[1].role for r in relations[:1]])
            ]
        elif not people and kin:
            people = [self._unnamed(*kin[0][1:])]
        if people and (is_wanted or relations or self.known.shown(people[0]) or self._owns(figure)):
            learn_of(scene, figure, people[0], kind, names, relations)
        return people

    def _fitting(self, figure: Figure, names: Names, relations: Relations) -> list[str]:
        """Those in memory whom the figure may be."""
        scene = self.scene
        earlier = (scene.earlier(found) for found in figure.mentions if not scene.is_new(found))
        people = [self.known.chief(value.thing) for value in earlier if value and value.thing]
        people = [person for person in people if not self.known.is_place(person)]
        if figure.is_narrator:
            return [scene.narrator]
        if people and self._is_same_as(people[0], figure, names):
            return people[:1]
        if (was := self._as_it_was_read(figure)) and self.known.names(was):
            return [was]
        if names:
            return self._by_names([heard.choices[0] for _, heard in names], relations)
        by_kin_first = sorted(relations, key=lambda relation: not relation[1].is_kin)
        return next(filter(None, (self._by_description(figure, *relation) for relation in by_kin_first)), [])

    def _as_it_was_read(self, figure: Figure) -> str | None:
        """On a rereading: a younger child, born since, does not become "our youngest" here."""
        said = filter(None, map(self.scene.as_it_was_read, figure.names or figure.mentions))
        people = [self.known.chief(mention.thing) for mention in said if mention.kind in ("name", "relation")]
        return next((person for person in people if not self.known.under("unsure", person)), None)

    def _owns(self, figure: Figure) -> bool:
        owned = (found.owners.get(own, 0) for found in self.scene.tagged.mentions for own in figure.mentions)
        return max(owned, default=0) >= LIKELY

    def _names(self, figure: Figure, matters: bool) -> Names:
        """As said in the new take, and with the surname of "Walter and Irene Kovac"."""
        scene, names = self.scene, []
        for found in filter(scene.is_new, figure.names):
            heard = naming.spelling_of(scene, found, matters)
            surname, wife = self._surname_after(found), self._starting.get(found.words.stop + 1)
            if key_of(heard.choices[0]) == "mr" and wife and not surname:
                hers = naming.spelling_of(scene, wife, matters)  # "Mr and Mrs Patel"
                his = tuple(f"{heard.choices[0]} {name.partition(' ')[2]}".strip() for name in hers.choices)
                names.append(([found, wife], NameHeard(his, hers.is_sure)))
                continue
            names.append(([found], heard))
            if surname and " " not in heard.choices[0].partition(" ")[2]:
                last = naming.spelling_of(scene, surname, matters)
                first = [f"{heard.choices[0]} {choice}" for choice in last.choices]
                others = [f"{choice} {last.choices[0]}" for choice in heard.choices[1:]]
                whole = NameHeard(tuple([*first, *others][:MOST_CHOICES]), heard.is_sure and last.is_sure)
                names.insert(0, ([found, surname], whole))
        return names

    def _surname_after(self, name: Found) -> Found | None:
        scene, following = self.scene, self._starting.get(name.words.stop)
        if scene.keys(range(name.words.stop, name.words.stop + 1)) == ["and"] and len(name.words) == 1:
            other = self._starting.get(name.words.stop + 1)
            following = other and self._starting.get(other.words.stop)
            following = following if following and following.same.get(name, 0) >= LIKELY / 2 else None
        is_one = (
            following and following.kind == "surname" and not scene.words[following.words.start - 1].pause
        )
        return following if is_one else None

    def _is_same_as(self, person: str, figure: Figure, names: Names) -> bool:
        """A name given later to "my father" is his. If memory has that name for another, they are one."""
        known = self.known
        if names and not known.names(person):
            others = identity.by_name(known, names[0][1].choices[0])
            if len(others) == 1 and all(
                identity.could_be(known, others[0], d, o) for _, d, o in self._held(person)
            ):
                self.scene.learn(self.scene.spans(*figure.names), Fact("same", person, others[0]))
            return True
        is_a_fix = any(self.scene.purpose(found[0]) == "fix" for found, _ in names)
        return not is_a_fix or any(person in identity.by_name(known, heard.choices[0]) for _, heard in names)

    def _held(self, person: str) -> list[tuple[Fact, Description, str]]:
        return [(f, roles.describe(f"my {f.value}"), f.of) for f in self.known.about(person, "role")]

    def _by_names(self, names: list[str], relations: Relations) -> list[str]:
        known = self.known
        described = [
            p for _, d, owner in relations if d.role for p in identity.by_description(known, d, owner)
        ]
        for name in sorted(names, key=lambda name: -len(name_keys(name)[1])):
            fitting = identity.by_name(known, name, list(filter(known.names, described)))
            people = [
                p for p in fitting if all(identity.could_be(known, p, d, owner) for _, d, owner in relations)
            ]
            if people := [p for p in people if p != self.scene.narrator or not relations]:
                return self._narrowed(people)
            if len(name_keys(name)[1]) > 1:
                break  # "Mary Pugh, or Mary" is not the Mary that memory has
        firsts = {short_for(name_keys(name)[1][0]) for name in names if name_keys(name)[1]}
        for _, description, owner in (relation for relation in relations if relation[1].is_kin):
            kin = identity.by_description(known, description, owner)
            for person in kin:
                has_married = any(short_for(name_keys(name)[1][0]) in firsts for name in known.names(person))
                is_the_one = len(kin) == 1 and description.role in roles.listed("only one")
                if has_married or (is_the_one and not known.names(person)):
                    return [person]
        return []

    def _narrowed(self, people: list[str]) -> list[str]:
        """Of several who fit, one who is on this card, or was on the last."""
        scene = self.scene
        taken = {person for figure in self.figures for person in figure.ids}
        people = [person for person in people if person not in taken] or people
        for near in (scene.record.person_ids, scene.previous.person_ids if scene.previous else []):
            if len(found := [person for person in people if person in map(self.known.chief, near)]) == 1:
                return found
        return people

    def _by_description(
        self, figure: Figure, found: Found, description: Description, owner: str
    ) -> list[str]:
        known, scene = self.known, self.scene
        if sex := roles.table("pronouns").get(" ".join(scene.keys(found.words)).removesuffix("s")):
            return list(filter(None, [self._in_last_photo(sex)]))
        text = scene.text(found.words)
        owned = POSSESSIVE.split(text)[1:]
        if owned and (people := identity.meant_by(known, text, owner)):
            return people
        first = description.words.split()[0]
        if (description.whose == "a" or first in ("another", "second")) and not description.picks_out:
            return []
        people = identity.by_description(known, description, owner)
        others = set(
            map(known.chief, scene.previous.person_ids if scene.previous and first == "other" else [])
        )
        noun = roles.stems_of(key_of(owned[-1]).split()[-1:] if owned else ())  # "Ken's cousin" is not Ken
        people = [person for person in people if noun <= identity.stems_known(known, person)]
        if description.role not in roles.listed("only one") and figure.shown >= LIKELY:
            others |= {
                p
                for other in self.figures
                if other.names and other is not figure
                for p in self.identify(other)
            }
        people = [person for person in people if person not in (*others, scene.narrator)]
        if (
            not any(map(known.names, people))
            and figure.shown >= LIKELY
            and guessing.guess(scene, description, owner)
        ):
            return []
        return self._narrowed(people)

    def _unnamed(self, description: Description, owner: str) -> str:
        is_only = description.role in roles.listed("only one")
        return (
            new_id(owner, description.role)
            if is_only
            else new_id(self.scene.record.id, owner, description.words)
        )

    def _group(self, figure: Figure) -> list[str]:
        """ "My parents", "Mum and Dad", "the twins". Those whom she names one by one stand for the group."""
        scene, known, found = self.scene, self.known, figure.mentions[0]
        figure.rule = "described" if figure.descriptions else "narrator"
        if not figure.descriptions:
            return [scene.narrator]
        description = figure.descriptions[0][1]
        named = list(dict.fromkeys(person for one in self._members(found) for person in self.identify(one)))
        noun = roles.singular(description.words)
        is_counted = noun in ("boy", "girl") and description.count > 1 and not description.detail
        if description.whose == "the" and (noun in CHILDREN or is_counted):
            description = replace(description, role="child")
        owner, pair = self.owner_of(found, description), PAIRS.get(description.role, ())
        singles = self._parts(found) or [roles.describe(f"my {words}") for words in pair]
        if not owner or (named and (len(named) > 1 or not singles)):
            return named
        people = []
        for single in (single for single in singles if single.is_kin):
            fitting = identity.by_description(known, single, owner) or [self._unnamed(single, owner)]
            if (
                len(fitting) == 1
                and scene.is_new(found)
                and not any(known.sex(p) == single.sex for p in named)
            ):
                scene.learn(scene.spans(found), Fact("role", fitting[0], single.words, owner))
                people += fitting
        if not singles and description.is_kin and description.whose != "a":
            owners = [owner, scene.narrator] if description.whose == "the" else [owner]
            kin = (identity.by_description(known, description, whose) for whose in owners)
            people = list(filter(known.names, next(filter(None, kin), [])))
            people = people if len(people) > 1 and description.count in (0, len(people)) else []
        return [*named, *people]
