import av
import numpy as np
import pytest

from foci_voice.errors import FociError
from foci_voice.listen import recogniser
from foci_voice.listen.doubts import ends_in_repeat, is_looping, may_echo, skips, sounds_alike
from foci_voice.listen.messages import Files
from foci_voice.listen.models import ensure_model
from foci_voice.listen.phrases import RATE
from foci_voice.listen.speaker import START, STOP, chime_file
from foci_voice.listen.transcriber import GROUP, Transcriber
from foci_voice.listen.whisper import TICK, Attempt, Whisper
from foci_voice.settings import Settings
from tests.listen.sounds import GARDEN, GARDEN_WORDS, HOLIDAY, NAME, plain, save, sound

HINTS = ["Glenys Probert", "Lyndsey", "Ivor Tranter", "Aberdovey"]


def transcribe(paths, hints=list):
    results = Transcriber(Settings(model="tiny"), "en", lambda *_: None).transcribe_files(paths, hints)
    return [result if isinstance(result, FociError) else result.text for result in results]


def as_voice_memo(path):
    with av.open(str(GARDEN)) as source, av.open(str(path), "w") as memo:
        stream = memo.add_stream("aac", 44_100, layout="stereo")
        for frame in (*source.decode(audio=0), None):
            memo.mux(stream.encode(frame))
    return path


def with_short_header(path):
    whole = save(path, sound(GARDEN)).read_bytes()
    path.write_bytes(whole[:40] + (1000).to_bytes(4, "little") + whole[44:])
    return path


@pytest.fixture(scope="module")
def heard(tmp_path_factory):
    """One run for many cases, since starting the model costs more than any of them."""
    folder = tmp_path_factory.mktemp("recordings")
    hiss = np.random.default_rng(1).normal(0, 0.03, 6 * RATE).astype(np.float32)
    (folder / "notes.wav").write_text("not a recording")
    (folder / "empty.wav").touch()
    cases = {
        "plain": GARDEN,
        "not sound": folder / "notes.wav",
        "memo": as_voice_memo(folder / "Zoë: 1.m4a"),
        "crashed": with_short_header(folder / "crashed.wav"),
        "empty": folder / "empty.wav",
        "missing": folder / "missing.wav",
        "quiet": save(folder / "quiet.wav", sound(GARDEN) / 100),
        "chimes": save(folder / "chimes.wav", sound(0.5, chime_file(START), 1, chime_file(STOP), 0.5)),
        "after a chime": save(folder / "chimed.wav", sound(chime_file(START), 0.3, GARDEN)),
        "silence": save(folder / "silence.wav", sound(3)),
        "no samples": save(folder / "none.wav", sound(0)),
        "hiss": save(folder / "hiss.wav", hiss),
        "pauses": save(folder / "pauses.wav", sound(hiss, GARDEN, 5, GARDEN, hiss)),
        "long": save(folder / "long.wav", sound(*[GARDEN, 0.5, HOLIDAY, 0.5, NAME, 0.5] * 3)),
    }
    return dict(zip(cases, transcribe(list(cases.values()), HINTS.copy), strict=True))


@pytest.mark.parametrize("case", ["plain", "memo", "crashed", "quiet", "after a chime"])
def test_her_words_and_nothing_else(heard, case):
    assert plain(heard[case]) == GARDEN_WORDS


@pytest.mark.parametrize("case", ["silence", "no samples", "hiss", "chimes"])
def test_no_speech_gives_no_text(heard, case):
    assert heard[case] == ""


@pytest.mark.parametrize(
    ("case", "name"), [("not sound", "notes.wav"), ("empty", "empty.wav"), ("missing", "missing.wav")]
)
def test_a_bad_file_is_named_and_stops_nothing(heard, case, name):
    assert isinstance(heard[case], FociError)
    assert name in str(heard[case])


def test_pauses_and_noise_add_nothing(heard):
    assert plain(heard["pauses"]) == f"{GARDEN_WORDS} {GARDEN_WORDS}"


def test_a_recording_longer_than_a_window_loses_no_sentence(heard):
    assert [plain(heard["long"]).count(word) for word in ("bicycle", "holiday", "door")] == [3, 3, 3]


def test_hints_are_asked_for_each_group_and_mend_a_spelling(tmp_path):
    nothing = save(tmp_path / "nothing.wav", sound(0.1))
    groups = iter([[], ["Alison", *HINTS]])
    first, *_, last = transcribe([HOLIDAY, *[nothing] * (GROUP - 1), HOLIDAY], lambda: next(groups))
    assert "Alison" not in first
    assert "Alison" in last


def test_a_recital_of_the_hints_is_doubted_and_a_mended_name_is_not_lost():
    story = "We went down to the harbour every morning that week, whatever the weather was doing."
    assert may_echo("Glenys Probert.", HINTS)
    assert may_echo(f"{story} Lyndsey, Ivor Tranter, Aberdovey.", HINTS)
    assert not may_echo(f"{story} Lyndsey came too.", HINTS)
    assert sounds_alike("Glenys Probert.", "Glenis probe it.")
    assert not sounds_alike("Glenys Probert.", "Um, well.")
    assert not sounds_alike(f"{story} Lyndsey, Ivor Tranter, Aberdovey.", story)


def test_a_skipped_clause_is_noticed():
    whole, part = "When we got back from the fair, the cows were in the road.", "The cows were in the road."
    assert skips(part, whole)
    assert not sounds_alike(part, whole)
    assert not skips(whole, f"Um, so, {whole}")


def test_a_few_words_written_for_much_speech_are_heard_again(monkeypatch):
    whisper = Whisper(ensure_model("tiny", "en", lambda *_: None), "en", "cpu", threads=2)
    phrase = sound(HOLIDAY, 0.5, GARDEN, 0.5, NAME)
    decode, last_words = whisper._decode, Attempt("Bicycle.", True, ((len(phrase), 3),))

    def forgetful(encoded, prompt, **options):
        is_whole = len(encoded[0]) * TICK >= len(phrase)
        return [last_words] if is_whole else decode(encoded, prompt, **options)

    monkeypatch.setattr(whisper, "_decode", forgetful)
    [hearings] = whisper.hear([phrase], HINTS)
    text = plain(" ".join(hearing.text for hearing in hearings))
    assert "holiday" in text and "in the garden" in text
    assert not last_words.is_sparse(np.zeros_like(phrase))


def test_a_loop_is_told_from_ordinary_repetition():
    assert is_looping("That was the farm" + ", and the gate of the farm" * 6)
    assert ends_in_repeat("We went down to the harbour that week, down to the harbour that week.")
    assert not ends_in_repeat("We went down to the harbour that week, and down to the beach.")
    assert not is_looping("No, no, no, that's not Peter, that's, that's Peter's brother.")


def test_a_recording_that_kills_the_recogniser_stops_nothing(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "sys.addaudithook(lambda event, args: event == 'open' and 'fatal' in str(args[0]) and os._exit(9))"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    fault, text = transcribe([tmp_path / "fatal.wav", GARDEN])
    assert "stopped unexpectedly" in str(fault)
    assert plain(text) == GARDEN_WORDS


def test_the_first_recordings_of_a_batch_are_heard_together(monkeypatch):
    sent, dump = [], recogniser.pickle.dump
    monkeypatch.setattr(
        recogniser.pickle, "dump", lambda message, to: (sent.append(message), dump(message, to))
    )
    heard = Transcriber(Settings(model="tiny.en"), "en", lambda *_: None).transcribe_files([GARDEN] * 3, list)
    assert all("garden" in transcript.text for transcript in heard)
    assert [len(message.recordings) for message in sent if isinstance(message, Files)] == [3]
