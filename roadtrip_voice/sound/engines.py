"""The speech process: Piper or pyttsx3, answering each clause with its samples and their rate."""

import json
import os
import textwrap
import threading
import wave
from pathlib import Path

import numpy as np

from roadtrip_voice.ports import Audio
from roadtrip_voice.sound.children import parent

_ESPEAK_WORDS_A_MINUTE = 170
_MOST_PHONEMES = 90


class Piper:
    def __init__(self, model: Path, speech_rate: float) -> None:
        import onnxruntime
        from piper import PiperConfig, PiperVoice, SynthesisConfig

        onnxruntime.set_seed(0)  # the model draws random numbers; a replay should come out the same twice
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self._voice = PiperVoice(session=session, config=config)
        self._style = SynthesisConfig(length_scale=config.length_scale / speech_rate)

    def render(self, clause: str) -> tuple[Audio, int]:
        # A few digits can be a great many sounds, so the bound on memory has to be set in phonemes.
        sentences = ("".join(phonemes) for phonemes in self._voice.phonemize(clause))
        runs = [run for sentence in sentences for run in textwrap.wrap(sentence, _MOST_PHONEMES)]
        audio = np.concatenate([np.zeros(0, np.float32), *map(self._say, runs)])
        return audio / max(np.abs(audio).max(initial=0), np.float32(1e-3)), self._voice.config.sample_rate

    def _say(self, phonemes: str) -> Audio:
        audio = self._voice.phoneme_ids_to_audio(self._voice.phonemes_to_ids(list(phonemes)), self._style)
        return np.asarray(audio, np.float32)


class Espeak:
    def __init__(self, variant: str, speech_rate: float) -> None:
        import pyttsx3
        from pyttsx3.drivers import _espeak

        self._wait_until_idle = _espeak.Synchronize
        self._file = f"/proc/self/fd/{os.memfd_create('speech')}"  # a full disk must not silence it
        self._finished = threading.Event()
        self._engine = pyttsx3.init("espeak")
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self.render("ready")  # pyttsx3 loses properties set before its first utterance
        self._engine.setProperty("voice", f"gmw/en-US+{variant}" if variant else "gmw/en-US")
        self._engine.setProperty("rate", round(_ESPEAK_WORDS_A_MINUTE * speech_rate))

    def render(self, clause: str) -> tuple[Audio, int]:
        self._finished.clear()
        self._engine.save_to_file(clause, self._file)
        self._engine.runAndWait()  # may return before the file is written
        self._finished.wait()
        self._wait_until_idle()  # it says that it has finished while it is still too busy to take a setting
        with wave.open(self._file) as file:
            samples = np.frombuffer(file.readframes(file.getnframes()), np.int16)
            return samples.astype(np.float32) / np.float32(32768), file.getframerate()


def main() -> None:
    line = parent()
    voice, speech_rate = line.recv()
    try:
        engine = Piper(voice, speech_rate) if isinstance(voice, Path) else Espeak(voice, speech_rate)
        line.send(True)
        while True:
            line.send(engine.render(line.recv()))
    except Exception as error:
        line.send(" ".join(str(error).split())[:200] or type(error).__name__)


if __name__ == "__main__":
    main()
