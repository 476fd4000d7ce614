"""The speech process: Piper or pyttsx3, answering each clause with its samples and their rate."""

import ctypes
import json
import textwrap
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
    """Calls pyttsx3's binding directly: its run loop races espeak's thread, and drops clauses under load."""

    def __init__(self, variant: str, speech_rate: float) -> None:
        from pyttsx3.drivers import _espeak

        self._espeak = _espeak
        self._samples = bytearray()
        self._rate: int = _espeak.Initialize(_espeak.AUDIO_OUTPUT_SYNCHRONOUS, 1000)
        voice = f"gmw/en-US+{variant}" if variant else "gmw/en-US"
        if self._rate <= 0 or _espeak.SetVoiceByName(voice.encode()) != _espeak.EE_OK:
            raise OSError(f"espeak could not load {voice}")
        _espeak.SetParameter(_espeak.RATE, round(_ESPEAK_WORDS_A_MINUTE * speech_rate), 0)
        _espeak.SetSynthCallback(self._collect)

    def render(self, clause: str) -> tuple[Audio, int]:
        self._samples = bytearray()
        if self._espeak.Synth(clause, flags=self._espeak.ENDPAUSE | self._espeak.CHARS_UTF8):
            raise OSError("espeak could not speak")
        return np.frombuffer(self._samples, np.int16).astype(np.float32) / np.float32(32768), self._rate

    def _collect(self, address: int, count: int, _events: object) -> int:
        self._samples += ctypes.string_at(address, count * ctypes.sizeof(ctypes.c_short))
        return 0  # go on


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
