"""Whatever she does, and whenever the program is killed, three things hold.

Withdrawn words are in no file of the collection or of an export. Standing words are never lost. No card
changes without a step of its own, or of a thing that it names or borrows.
"""

import itertools
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest import mock

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from foci_voice.export.catalogue import Options
from foci_voice.settings import Settings
from foci_voice.sitting.batch import Batch
from foci_voice.sitting.exporting import make_export
from foci_voice.sitting.publishing import publish
from foci_voice.sitting.shoebox import Shoebox, edit_request, request_for, take_request
from foci_voice.sitting.things import Things
from tests.flow import holders_of, make_shoebox

_words = str.split
FOODS = _words("kipper crumpet pudding sausage haddock muffin turnip pancake cabbage rhubarb biscuit custard")
TOWNS = _words("Whitby Carlisle Penzance Norwich Dundee Swansea Buxton Ludlow Kendal Margate Exeter Durham")
NAMES = _words("Colin Barnaby Hubert Stanley Maurice Desmond Percy Nigel Rupert Albert Oswald Trevor")
PHOTOS = st.integers(0, 2)
KILLS = st.none() | st.integers(0, 12)  # after how many changes to files


class Killed(BaseException):
    pass


class AnySteps(RuleBasedStateMachine):
    """The model of a photo is a list of the words that stand after each of its steps, and one for Redo."""

    @initialize()
    def begin(self):
        self.scratch = Path(tempfile.mkdtemp())
        self.folder = make_shoebox(self.scratch / "shoebox")
        self.files = [f"scan{number}.jpg" for number in (1, 2, 3)]
        self.foods, self.towns, self.names = itertools.cycle(FOODS), iter(TOWNS), iter(NAMES)
        self.serial, self.name, self.ever = itertools.count(), "Walter", set()
        self.done, self.undone = [[()] for _ in self.files], [[] for _ in self.files]
        self.cards, self.may_change = [None] * 3, {0, 1, 2}
        # The second photo borrows the place of the first, and names the same man. The third does neither.
        for file, text in zip(
            self.files, ("That's Walter.", "Same place. That's Walter.", "A boat."), strict=True
        ):
            if file == "scan2.jpg":
                self.work(lambda box: box.edit("scan1.jpg", "place", "Leeds"))
            self.work(lambda box, file=file, text=text: box.tell(file, box.new_take(text)))

    def teardown(self):
        shutil.rmtree(self.scratch)

    def work(self, act, kill=None):
        count = itertools.count()

        def fatal(change):
            def counted(*arguments, **options):
                if next(count) == kill:
                    raise Killed
                return change(*arguments, **options)

            return counted

        mortal = mock.patch.multiple(os, replace=fatal(os.replace), unlink=fatal(os.unlink))
        with suppress(Killed), Shoebox.open(self.folder) as box, mortal:
            act(box)
            list(publish(box))
        with Shoebox.open(self.folder) as box:
            assert not [result for result in Batch(box, Settings(), print).run([]) if result.failed]
            self.now = [box.card(file) for file in self.files]

    def request(self, photo, make, kill):
        def act(box):
            box.collection.inbox.put(request := make(box, self.files[photo]))
            box.apply(request)

        self.work(act, kill)
        self.may_change = {photo, 1} if photo == 0 else {photo}

    def step(self, photo, words):
        self.done[photo].append(words)
        self.undone[photo].clear()
        self.ever.update(words)

    @rule(photo=PHOTOS, kill=KILLS)
    def take(self, photo, kill):
        word = f"{next(self.foods)}{next(self.serial)}x"
        self.request(
            photo, lambda box, file: take_request(file, box.new_take(f"We had a {word} for tea.")), kill
        )
        self.step(photo, (*self.done[photo][-1], word))

    @rule(photo=PHOTOS, kill=KILLS)
    def withdrawal(self, photo, kill):
        standing = self.done[photo][-1]
        if not (told := [word for word in standing if word not in TOWNS]):
            self.take(photo, None)
            return self.withdrawal(photo, kill)
        self.request(photo, lambda box, file: take_request(file, box.new_take("Scratch that.")), kill)
        return self.step(photo, tuple(word for word in standing if word != told[-1]))

    @rule(photo=PHOTOS, kill=KILLS)
    def edit(self, photo, kill):
        town = next(self.towns)
        self.request(photo, lambda box, file: edit_request(file, "place", town), kill)
        self.step(photo, (*self.done[photo][-1], town))

    @rule(photo=PHOTOS, kill=KILLS)
    def undo(self, photo, kill):
        if self.done[photo][1:]:
            self.request(photo, lambda box, file: request_for(file, "undo"), kill)
            self.undone[photo].append(self.done[photo].pop())

    @rule(photo=PHOTOS, kill=KILLS)
    def redo(self, photo, kill):
        if self.done[photo][1:] and not self.undone[photo]:
            self.undo(photo, None)
        self.request(photo, lambda box, file: request_for(file, "redo"), kill)
        self.done[photo] += self.undone[photo][-1:]
        del self.undone[photo][-1:]

    @rule(kill=KILLS)
    def rename_a_person(self, kill):
        name = next(self.names)
        self.work(lambda box: Things(box, "people").rename(self.name, name), kill)
        self.name, self.may_change = self.now[0].people[0], {0, 1}
        assert self.now[1].people == [self.name] and (self.name == name or kill is not None)

    @rule(photo=PHOTOS)
    def rename_a_photo(self, photo):
        name = f"moved{next(self.serial)}.jpg"
        (self.folder / self.files[photo]).rename(self.folder / name)
        self.files[photo], self.cards[photo].file = name, name
        self.work(lambda box: None)

    @rule(photo=PHOTOS)
    def copy_a_photo(self, photo):
        shutil.copy(self.folder / self.files[photo], self.folder / f"copy{next(self.serial)}.jpg")

    @rule(out=st.sampled_from(["shoebox/Web", "cards.csv"]), kill=KILLS)
    def export(self, out, kill):
        self.work(lambda box: make_export(box, self.scratch / out, Options(), lambda *_: None), kill)

    @invariant()
    def three_things_hold(self):
        for word in self.ever.difference(*(steps[-1] for steps in self.done)):
            assert holders_of(word, self.scratch) == [], word
        for photo, card in enumerate(self.now):
            standing = self.done[photo][-1]
            towns = [word for word in standing if word in TOWNS]
            for word in {*standing}.difference(towns[:-1]):
                assert word in f"{card.story} {card.place}" and card.file in holders_of(word, self.folder), (
                    word
                )
            assert photo in self.may_change or card == self.cards[photo]
        self.cards, self.may_change = self.now, set()


AnySteps.TestCase.settings = settings(
    derandomize=True,
    max_examples=15,
    stateful_step_count=12,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
TestAnySteps = AnySteps.TestCase
