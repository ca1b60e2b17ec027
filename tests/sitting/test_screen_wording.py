"""What the talk button says that she can say."""

import pytest

from foci_voice.cards.card import Card, Question
from foci_voice.cards.face_view import Faces
from foci_voice.cards.faces import Face
from foci_voice.sitting.screen_wording import talk_wording
from foci_voice.sitting.view import View
from tests.faces.groups import area_at

FACE = Face("a", area_at(80, 80), (400, 300))
WHICH = Question("Which place?", "place", ["Staithes", "Stainton"])


@pytest.mark.parametrize(
    ("question", "faces", "sayings"),
    [
        (None, None, "“That’s my…”, “The year was…”, “Next”"),
        (WHICH, None, "“Number one”, “None of those”"),
        (
            Question("Is it private?", "story", ["Leave it out", "Put it in"]),
            None,
            "“Number one”, “Number two”",
        ),
        (Question("Is this the place?", "place", ["Staithes"]), None, "“Yes”, “No”"),
        (Question("Is “Muker” right? If not, please spell it.", "place"), None, "“Yes”, “It’s spelt…”"),
        (None, Faces(is_open=True), "“Back row, left to right…”, “Next”"),
        (None, Faces(is_open=True, proposed=(FACE,)), "“Yes”"),
        (WHICH, Faces(is_open=True, proposed=(FACE,)), "“Number one”, “None of those”"),
        (WHICH, Faces(is_open=True, chosen=FACE), "“That’s my sister Maud”, “I don’t know”"),
    ],
)
def test_hints_are_for_what_her_next_take_would_answer(question, faces, sayings):
    view = View("scan1.jpg", card=Card("scan1.jpg", 1, place="Muker"), question=question, faces=faces)
    assert talk_wording(view).aside == f"You can say: {sayings}"
