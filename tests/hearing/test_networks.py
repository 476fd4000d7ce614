"""Our rebuilt Moonshine networks against the graphs that their makers publish."""

from dataclasses import replace

import numpy as np
import pytest
from rich.console import Console

from roadtrip_voice import models
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.hearing.recognise.moonshine.model import END, START, Decoding, Model
from roadtrip_voice.hearing.recognise.moonshine.sizes import BASE, TINY
from roadtrip_voice.models import install
from roadtrip_voice.models.onnx import open_model
from tests.support.speech import drive, say


@pytest.fixture
def paths(settings):
    return [models.path(settings, f"moonshine-{part}") for part in ("encoder", "decoder")]


def published_chances(paths, audio, size):
    """A function from the tokens so far to the next one's chances, which uses no cache."""
    encoder, decoder = map(open_model, paths)
    mask = np.ones((1, len(audio)), np.int64)
    given = {"input_values": audio[None], "attention_mask": mask, "encoder_attention_mask": mask}
    given["encoder_hidden_states"] = encoder.run(
        None, {each.name: given[each.name] for each in encoder.get_inputs()}
    )[0]
    given["use_cache_branch"], no_past = (
        np.array([False]),
        np.zeros((1, size.heads, 0, size.head_size), np.float32),
    )
    inputs = {each.name: given.get(each.name, no_past) for each in decoder.get_inputs()}

    def chances(tokens):
        logits = decoder.run(None, inputs | {"input_ids": np.array([tokens])})[0][0, -1]
        return np.exp(logits - np.logaddexp.reduce(logits))

    return chances


@pytest.mark.parametrize("size", [TINY, BASE], ids=lambda size: size.name)
def test_each_hypothesis_gets_the_chances_that_the_published_graphs_give_it(settings, size):
    chosen = replace(settings, recognizer=size.name)
    install.fetch(
        chosen.models, install.outstanding(chosen.models, install.wanted(chosen)), Console(quiet=True)
    )
    paths = [models.path(chosen, f"{size.name}-{part}") for part in ("encoder", "decoder")]
    audio = drive(0.3, say("Maya", "The dragon wanted to know who had eaten the map."), 0.3, snr_db=30)
    published, decoding = published_chances(paths, audio, size), Decoding(Model(*paths, size), audio)
    tokens, best, differences = [START], decoding.step([0], [START])[0], []
    while best.argmax() != END:
        # The best token goes in the second row, so the next step must continue from that row.
        choices = np.argsort(best)[-2:].tolist()
        rows = decoding.step([int(len(tokens) > 1)] * 2, choices)
        differences += [np.abs(np.exp(rows[i]) - published([*tokens, choices[i]])).max() for i in (0, 1)]
        tokens, best = [*tokens, choices[1]], rows[1]
    assert len(tokens) > 10
    # Activations are rounded to 8 bits over a whole batch, and the two batches differ.
    assert np.mean(differences) < 0.04


@pytest.mark.parametrize("damaged", [0, 1])
def test_a_damaged_file_is_named(paths, tmp_path, damaged):
    data, paths[damaged] = paths[damaged].read_bytes(), tmp_path / "damaged.ort"
    paths[damaged].write_bytes(data[: len(data) // 2])
    with pytest.raises(RefereeError, match=r"damaged\.ort is damaged"):
        Model(*paths)
