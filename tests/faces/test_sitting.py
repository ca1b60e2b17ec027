"""Who is who, in a live sitting."""

from pathlib import Path

import pytest
from PIL import Image

from foci_voice.errors import FociError
from foci_voice.sitting import naming_faces
from foci_voice.sitting.live import Sitting
from tests.desk import wait_for
from tests.faces.groups import BACK, FRONT, SIZE, area_at, draw_group, regions_in
from tests.flow import describe
from tests.support import make_scan, needs

ROWS = (
    "Back row, left to right, Tom, a boy I don't remember, and Ann. Front row, left to right, Bill and Mary."
)


def until(sitting, is_so):
    wait_for(lambda: (faces := sitting.view().faces) and is_so(faces))
    return sitting.view().faces


def names(faces):
    return [frame.name for frame in faces.frames]


def test_rows_are_proposed_once_the_missed_face_is_pointed_at_and_kept_only_when_confirmed(
    group, settings, one_face_missed
):
    describe(group, ROWS)
    with Sitting.open(group, settings) as sitting:
        do = sitting.faces.intents
        do["toggle_faces"]()
        faces = until(sitting, lambda faces: names(faces) == ["", "", "Bill?", "Mary?"])
        assert "“Back row” has 3 people, but I see 2 faces there." in faces.advice
        do["point_at_face"](0.5, 0.25)
        do["keep_face"]()
        until(sitting, lambda faces: names(faces) == ["Tom?", "Not known?", "Ann?", "Bill?", "Mary?"])
        assert sitting.view().card.faces == []
        do["confirm_faces"]()
        until(sitting, lambda faces: names(faces) == ["Tom", "Not known", "Ann", "Bill", "Mary"])
        wait_for(lambda: sitting.view().card.faces)
        where = {region.name: region.area for region in sitting.view().card.faces}
        assert where["Ann"].is_on(area_at(*BACK[2])) and where["Bill"].is_on(area_at(*FRONT[0]))
        sitting.undo()
        faces = until(sitting, lambda faces: "Tom?" in names(faces))
        do["choose_face"](faces.frames[0].id)
        do["mark_face"]("not a face")
        until(sitting, lambda faces: len(faces.frames) == 4)
        sitting.move(1)
        until(sitting, lambda faces: not faces.is_open)


@needs("exiftool")
def test_pointing_needs_no_finder_and_is_right_for_a_photo_turned_by_its_tag_and_by_her(
    group, settings, monkeypatch
):
    def no_finder(preview):
        raise FociError("broken")

    monkeypatch.setattr(naming_faces, "find_faces", no_finder)
    exif = Image.Exif()
    exif[0x0112] = 3
    draw_group().rotate(-90, expand=True).save(
        group, exif=exif
    )  # upright after that half turn and her quarter
    with Sitting.open(group, settings) as sitting:
        sitting.rotate()
        wait_for(lambda: sitting.view().undo)
        sitting.faces.intents["toggle_faces"]()
        until(sitting, lambda faces: "could not look for faces" in faces.advice)
        sitting.faces.intents["point_at_face"](BACK[0][0] / SIZE[0], BACK[0][1] / SIZE[1])
        sitting.faces.intents["type_face_name"]("Maud")
        wait_for(lambda: b"mwg-rs" in group.read_bytes())
    [found] = regions_in(group)
    area, size = found["RegionList"][0]["Area"], found["AppliedToDimensions"]
    assert (size["W"], size["H"]) == (300, 400)
    assert [area["X"] * 300, area["Y"] * 400, area["W"] * 300, area["H"] * 400] == pytest.approx(
        [300 - 80, 80, 36, 36], abs=0.1
    )


def test_a_clicked_face_is_named_by_the_next_take_and_by_no_other(group, settings, one_face_missed):
    samples = {group.name: Path(__file__).parents[2] / "fixtures/speech/garden.wav"}
    with Sitting.open(group, settings, samples) as sitting:
        sitting.faces.intents["toggle_faces"]()
        sitting.faces.intents["choose_face"](until(sitting, lambda faces: faces.frames).frames[1].id)
        until(sitting, lambda faces: faces.chosen)
        sitting.play_sample()
        assert sitting.view().faces.chosen is None
        assert not until(sitting, lambda faces: names(faces) == ["", "Mother", "", ""]).chosen


def test_the_back_has_turns_of_its_own_and_no_faces(folder, settings):
    make_scan(folder / "scan1_b.jpg")

    def shape():
        with Image.open(wait_for(lambda: sitting.view().preview)) as picture:
            return picture.size

    with Sitting.open(folder / "scan1.jpg", settings) as sitting:
        sitting.flip()
        sitting.faces.intents["toggle_faces"]()
        sitting.rotate()
        wait_for(lambda: shape() == (200, 300))
        assert not until(sitting, bool).is_open
        sitting.flip()
        wait_for(lambda: shape() == (300, 200))
