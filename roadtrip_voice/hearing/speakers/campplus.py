"""3D-Speaker's CAM++, the better of the two voice encoders."""

from pathlib import Path

import kaldi_native_fbank
import numpy as np

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.hearing.speakers.lineup import Bar, Thresholds
from roadtrip_voice.models.onnx import open_model
from roadtrip_voice.ports import RATE, Audio

THRESHOLDS = Thresholds(
    stranger=0.17,
    probable=Bar(lead=0.06, lead_weight=0.0, score=0.3),
    sure=Bar(lead=0.06, lead_weight=0.5, score=0.5),
    certain=Bar(lead=0.15, lead_weight=0.5, score=0.56),
    unlike=0.0,
    wobble=0.01,
)
_BANDS = 80


class CamPlusPlus:
    def __init__(self, path: Path) -> None:
        self._model = open_model(path)
        inputs = self._model.get_inputs()
        if len(inputs) != 1 or inputs[0].shape[-1:] != [_BANDS]:
            raise RefereeError(f"{path} is not a CAM++ model. Correct --speaker-model, or leave it empty.")
        self._input = inputs[0].name
        self._options = kaldi_native_fbank.FbankOptions()
        self._options.frame_opts.dither = 0
        self._options.mel_opts.num_bins = _BANDS

    def embed(self, audio: Audio) -> Audio:
        bank = kaldi_native_fbank.OnlineFbank(self._options)
        bank.accept_waveform(RATE, audio.tolist())
        bank.input_finished()
        frames = np.array([bank.get_frame(index) for index in range(bank.num_frames_ready)], np.float32)
        embedding: Audio = self._model.run(None, {self._input: (frames - frames.mean(axis=0))[None]})[0][0]
        return embedding
