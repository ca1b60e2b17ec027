# /// script
# dependencies = ["piper-tts", "huggingface-hub", "av"]
# ///
"""Speaks the demo's stories with a synthetic voice: uv run assets/demo/make_recordings.py

The voice is Piper's "cori", trained by Bryce Beattie on public-domain LibriVox recordings.
"""

import os
import tomllib
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when onnxruntime is imported

import av
import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

HERE = Path(__file__).parent
SHOEBOX = HERE.parents[1] / "foci_voice" / "demo" / "shoebox"
VOICE = "en/en_GB/cori/high/en_GB-cori-high.onnx"
PAUSE_SECONDS = 0.35


def speak(voice, text):
    pause = np.zeros(int(PAUSE_SECONDS * voice.config.sample_rate), np.int16)
    sentences = voice.synthesize(" ".join(text.split()), SynthesisConfig(length_scale=1.1, volume=0.8))
    return np.concatenate([pause, *(part for said in sentences for part in (said.audio_int16_array, pause))])


def save_opus(samples, rate, path):
    frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
    frame.sample_rate = rate
    with av.open(path, "w") as file:
        stream = file.add_stream("libopus", rate=48000, layout="mono", bit_rate=32000)
        file.mux([*stream.encode(frame), *stream.encode(None)])


def main():
    model, config = (hf_hub_download("rhasspy/piper-voices", name) for name in (VOICE, f"{VOICE}.json"))
    voice = PiperVoice.load(model, config)
    for entry in tomllib.loads((HERE / "shoebox.toml").read_text("utf-8"))["print"]:
        path = SHOEBOX / f"{entry['file']}.opus"
        path.parent.mkdir(parents=True, exist_ok=True)
        save_opus(speak(voice, entry["says"]), voice.config.sample_rate, path)


if __name__ == "__main__":
    main()
