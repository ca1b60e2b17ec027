"""What we use of faster-whisper beyond its public names. Run these before moving its pin."""

import numpy as np
from faster_whisper import available_models
from faster_whisper.vad import get_vad_model

from foci_voice.listen.download import repositories
from foci_voice.listen.phrases import FRAME, VoiceDetector
from tests.flow import make_shoebox, run
from tests.listen.sounds import GARDEN, sound


def test_its_table_of_models_gives_a_repository_for_each_name():
    assert repositories("base.en") == ["Systran/faster-whisper-base.en", "openai/whisper-base.en"]
    assert all(place.count("/") == 1 for name in available_models() for place in repositories(name))


def test_its_list_of_languages_tells_real_codes_from_others(tmp_path):
    folder = make_shoebox(tmp_path, count=1)
    run("init", folder, "--language", "cy-GB")
    assert "knows no language" in run("init", folder, "--language", "xx", exit_code=1).stderr


def test_its_voice_detector_gives_us_in_pieces_what_it_gives_itself_whole():
    speech = sound(0.5, GARDEN, 0.5)
    speech = speech[: len(speech) // FRAME * FRAME]
    detector = VoiceDetector()
    ours = [chance for piece in np.array_split(speech, 7) for _, chance in detector.judge(piece)]
    assert max(ours) > 0.9 and np.allclose(ours, get_vad_model()(speech).ravel(), atol=0.001)
