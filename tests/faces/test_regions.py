"""Confirmed faces in photos and sidecars, as exiftool reads them."""

import shutil

import pytest

from foci_voice.cards.faces import Area, Region
from foci_voice.metadata.recognising import FoundTags
from tests.faces.groups import SIZE, draw_group, names_in, regions_in
from tests.metadata.photos import Photo, card, edit, exiftool
from tests.support import needs

pytestmark = needs("exiftool")
AWKWARD = 'Zoë "Zed" <K&K>'
THEIRS = (
    "-RegionInfo={AppliedToDimensions={W=800,H=600,Unit=pixel},RegionList=["
    "{Name=Rex,Type=Pet,Description=good dog,Area={X=0.8,Y=0.8,W=0.1,H=0.1,Unit=normalized}},"
    "{Name=Bert,Type=Face,Area={X=0.1,Y=0.1,W=0.1,H=0.1,Unit=normalized}}]}"
)


def naming(*names):
    return card(people=list(names), faces=[Region(name, Area(0.25, 0.5, 0.1, 0.2), SIZE) for name in names])


@pytest.fixture
def photo(tmp_path):
    draw_group().save(tmp_path / "group.jpg")
    return Photo(tmp_path / "group.jpg")


@pytest.mark.parametrize("ending", ["jpg", "tif", "png"])
def test_regions_are_written_and_taken_out_again(tmp_path, ending):
    draw_group().save(path := tmp_path / f"group.{ending}")
    original, photo = path.read_bytes(), Photo(path).write(naming(AWKWARD))
    area = {"X": 0.25, "Y": 0.5, "W": 0.1, "H": 0.2, "Unit": "normalized"}
    wanted = {
        "AppliedToDimensions": {"W": 400, "H": 300, "Unit": "pixel"},
        "RegionList": [{"Name": AWKWARD, "Type": "Face", "Area": area}],
    }
    assert regions_in(path, photo.sidecar) == [wanted, wanted]
    photo.restore()
    assert path.read_bytes() == original
    assert not photo.sidecar.exists()


def test_other_programs_regions_stay_and_the_sidecar_does_not_hide_them(photo):
    edit(THEIRS, photo.path)
    before = regions_in(photo.path)
    photo.write(naming("Maud", "Bert"))
    assert names_in(photo.path, photo.sidecar) == [["Rex", "Bert", "Maud"]] * 2
    photo.write(card())
    assert regions_in(photo.path, photo.sidecar) == [*before, None]


def test_a_name_leaves_regions_that_another_program_has_rewritten_and_copied(photo):
    photo.write(naming("Zanzibar", "Maud"))
    microsofts = "{Regions=[{PersonDisplayName=Zanzibar},{PersonDisplayName=Bert}]}"
    edit(
        "-RegionName=Zanzibar",
        "-RegionName=Maud",
        "-RegionName=Bert",
        f"-RegionInfoMP={microsofts}",
        photo.path,
    )
    edit("-RegionAreaX=0.2501", "-RegionAreaX=0.2499", photo.sidecar)
    photo.write(naming("Maud"))
    assert not photo.holds("Zanzibar")
    assert [sorted(names) for names in names_in(photo.path, photo.sidecar)] == [["Bert", "Maud"]] * 2
    assert exiftool("-s3", "-RegionPersonDisplayName", photo.path).strip() == b"Bert"


def test_regions_in_a_plain_sidecar_are_carried_into_ours(photo):
    exiftool(THEIRS, "-o", photo.path.with_suffix(".xmp"))
    assert names_in(photo.write(card()).sidecar) == [["Rex", "Bert"]]
    assert names_in(photo.write(naming("Maud")).sidecar) == [["Rex", "Bert", "Maud"]]


def test_an_empty_list_of_regions_is_filled(photo):
    edit("-RegionInfo={AppliedToDimensions={W=1,H=1,Unit=pixel}}", photo.path)
    [found] = regions_in(photo.write(naming("Maud")).path)
    assert (found["AppliedToDimensions"]["W"], len(found["RegionList"])) == (400, 1)


def test_a_whole_school_is_in_the_sidecar_and_its_card_still_in_the_photo(photo):
    names = [f"Pupil {number}" for number in range(300)]
    photo.write(naming(*names))
    assert photo.tagging.warning is None
    assert names_in(photo.path, photo.sidecar) == [[], names]
    assert photo.inside("Iptc4xmpExt:PersonInImage") == names


def test_our_regions_in_a_copy_are_not_taken_for_somebody_elses(photo, tmp_path):
    copy = shutil.copy(photo.write(naming("Maud")).path, tmp_path / "copy.jpg")
    assert FoundTags(copy).prior(set()).people == ("Maud",)
    assert FoundTags(copy).prior(set(photo.tagging.marks.split())) is None
