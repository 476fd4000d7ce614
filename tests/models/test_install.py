import dataclasses
import hashlib
import http.server
import io
import os
import random
import re
import shutil
import socket
import threading
import zipfile

import pytest
from rich.console import Console

from roadtrip_voice import models
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.models import install
from roadtrip_voice.models.manifest import Model, ModelFile, manifest
from roadtrip_voice.settings import Settings
from tests.support.program import refusal, run
from tests.support.system import System
from tests.support.tracks import make_track

WEIGHTS = random.Random(1).randbytes(300_000)


def described(data, name="toy/toy.onnx", source="toy.onnx"):
    return ModelFile(name, source, len(data), hashlib.sha256(data).hexdigest())


TOY = Model(
    "toy", "the toy model", "nobody", "MIT", (described(WEIGHTS),), hub="makers/toy", revision="c0" * 20
)
SPARE = dataclasses.replace(TOY, fallback="the spare one is used")


class Hub(http.server.BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub = self.server
        hub.requests.append((self.command, self.path))
        if len(hub.requests) in hub.dropped:
            return False
        if hub.status != 200 and "mirror" not in self.path:
            self.send_error(hub.status)
            return False
        self.send_response(200)
        self.send_header("Content-Length", str(len(hub.body)))
        self.send_header("ETag", '"toy"')
        self.send_header("X-Repo-Commit", TOY.revision)
        self.end_headers()
        return True

    def do_GET(self):
        if self.do_HEAD():
            self.wfile.write(self.server.body[: self.server.cut_after])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with http.server.HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.body, server.status, server.cut_after, server.dropped = WEIGHTS, 200, None, ()
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def fetch(folder, *wanted):
    output = io.StringIO()
    install.fetch(folder, wanted, Console(file=output, soft_wrap=True))
    return output.getvalue()


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, data in files.items():
            writer.writestr(name, data)
    return archive.getvalue()


def test_a_good_download_is_kept_and_not_asked_for_again(hub, tmp_path):
    fetch(tmp_path, TOY)
    fetch(tmp_path, TOY)
    assert (tmp_path / "toy/toy.onnx").read_bytes() == WEIGHTS
    assert hub.requests == [
        (verb, f"/makers/toy/resolve/{TOY.revision}/toy.onnx") for verb in ("HEAD", "GET")
    ]


def test_every_model_on_the_hub_is_pinned_to_a_commit():
    assert all(re.fullmatch("[0-9a-f]{40}", model.revision) for model in manifest().values() if model.hub)


def test_a_download_cut_short_is_not_used_and_the_next_run_gets_it(hub, tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)  # between the library's retries
    hub.cut_after = 50_000
    with pytest.raises(RefereeError, match=r"cut short.*run setup again"):
        fetch(tmp_path, TOY)
    assert models.fault(tmp_path, TOY) == "missing"
    hub.cut_after = None
    fetch(tmp_path, TOY)
    assert (tmp_path / "toy/toy.onnx").read_bytes() == WEIGHTS


@pytest.mark.parametrize("body", [WEIGHTS[::-1], WEIGHTS * 2], ids=["same size", "longer"])
def test_a_download_with_the_wrong_hash_is_thrown_away(hub, tmp_path, body):
    hub.body = body
    with pytest.raises(RefereeError, match="wrong hash"):
        fetch(tmp_path, TOY)
    assert [path.name for path in tmp_path.iterdir()] == ["setup.lock"]


def test_a_refused_download_says_so(hub, tmp_path):
    hub.status = 403
    with pytest.raises(RefereeError, match=r"the toy model.*403"):
        fetch(tmp_path, TOY)


@pytest.mark.parametrize("dropped", [(1,), (1, 2, 3), (2,)], ids=["the first", "three", "the download's"])
def test_a_dropped_request_is_made_again_and_costs_no_model(hub, tmp_path, monkeypatch, dropped):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    hub.dropped = dropped
    other = dataclasses.replace(SPARE, name="other", files=(described(WEIGHTS, "other/toy.onnx"),))
    assert "Could not" not in fetch(tmp_path, SPARE, other)
    assert install.whole(tmp_path, SPARE) and install.whole(tmp_path, other)


def test_installing_the_service_asks_again_for_what_could_not_be_had(hub, settings, tmp_path):
    folder, encoder = tmp_path / "models", manifest()["minilm"]
    shutil.copytree(
        settings.models, folder, copy_function=os.symlink, ignore=shutil.ignore_patterns("*.lock")
    )
    (folder / encoder.files[0].name).unlink()
    (folder / "minilm.unavailable").touch()
    hub.body = (settings.models / encoder.files[0].name).read_bytes()
    run(
        tmp_path / "home",
        "install-service",
        "--models",
        folder,
        env=System(tmp_path).env | {"HF_HUB_OFFLINE": "0"},
    )
    assert install.whole(folder, encoder) and not (folder / "minilm.unavailable").exists()


def test_a_server_that_is_not_there_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        with pytest.raises(RefereeError, match="could not be reached"):
            fetch(tmp_path, TOY)


def test_a_model_with_a_fallback_may_be_refused_and_only_a_full_setup_asks_again(hub, tmp_path):
    hub.status = 403
    (line,) = fetch(tmp_path, SPARE).splitlines()
    assert "the spare one is used" in line
    assert install.outstanding(tmp_path, [SPARE]) == []
    hub.status = 200
    fetch(tmp_path, SPARE)
    assert install.whole(tmp_path, SPARE)
    (tmp_path / "toy/toy.onnx").write_bytes(WEIGHTS[:10])
    assert install.outstanding(tmp_path, [SPARE]) == [SPARE]


def test_damage_that_keeps_the_size_is_repaired(hub, tmp_path):
    fetch(tmp_path, TOY)
    (tmp_path / "toy/toy.onnx").write_bytes(bytes(len(WEIGHTS)))
    fetch(tmp_path, TOY)
    assert (tmp_path / "toy/toy.onnx").read_bytes() == WEIGHTS


def test_a_file_is_taken_out_of_a_wheel_by_pip_and_checked(tmp_path, monkeypatch):
    metadata = {
        "toy-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: toy\nVersion: 1\n",
        "toy-1.dist-info/WHEEL": "Wheel-Version: 1.0\nTag: py3-none-any\n",
    }
    wheel = tmp_path / "toy-1-py3-none-any.whl"
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    model = dataclasses.replace(TOY, hub="", wheel="toy==1")
    with pytest.raises(RefereeError, match="pip says: No matching distribution"):
        fetch(tmp_path / "models", model)
    wheel.write_bytes(zipped(metadata | {"toy.onnx": b"something else"}))
    with pytest.raises(RefereeError, match="wrong hash"):
        fetch(tmp_path / "models", model)
    wheel.write_bytes(zipped(metadata | {"toy.onnx": WEIGHTS}))
    fetch(tmp_path / "models", model)
    assert (tmp_path / "models/toy/toy.onnx").read_bytes() == WEIGHTS


def test_vosk_comes_from_its_mirror_when_the_hub_refuses_and_is_unpacked(hub, tmp_path):
    hub.status, hub.body = 404, zipped({"small-en/am/final.mdl": WEIGHTS, "small-en/conf/mfcc.conf": "x"})
    files = (described(hub.body, "vosk.zip"),)
    fetch(tmp_path, dataclasses.replace(manifest()["vosk"], files=files, mirror=f"{hub.url}/mirror.zip"))
    settings = Settings(tmp_path, tmp_path)
    assert (models.path(settings, "vosk") / "am/final.mdl").read_bytes() == WEIGHTS
    (tmp_path / "vosk/am/final.mdl").write_bytes(WEIGHTS[:5])
    with pytest.raises(RefereeError, match=r"damaged.*setup --recognizer vosk"):
        models.path(settings, "vosk")


def test_a_folder_that_is_not_a_vosk_model_leaves_the_old_one(tmp_path):
    (tmp_path / "good/am").mkdir(parents=True)
    (tmp_path / "good/am/final.mdl").write_bytes(WEIGHTS)
    (tmp_path / "bad").mkdir()
    install.adopt_vosk(tmp_path / "models", tmp_path / "good")
    flags = "--models", tmp_path / "models", "--vosk-model", tmp_path / "bad"
    assert "not a Vosk model" in refusal(tmp_path / "home", "setup", *flags)
    assert models.available(Settings(tmp_path, tmp_path / "models"), "vosk")


def test_a_missing_or_truncated_model_is_noticed_at_load(tmp_path):
    settings = Settings(tmp_path, tmp_path)
    with pytest.raises(RefereeError, match=r"missing.*roadtrip-voice setup"):
        models.path(settings, "silero")
    file = tmp_path / manifest()["silero"].files[0].name
    file.parent.mkdir()
    file.write_bytes(b"half")
    with pytest.raises(RefereeError, match=r"damaged.*roadtrip-voice setup"):
        models.path(settings, "silero")


def test_a_tokenizer_damaged_in_place_is_named_with_the_fix_and_fetched_again(settings, tmp_path):
    folder, tokenizer = tmp_path / "models", manifest()["moonshine-tokenizer"]
    shutil.copytree(settings.models, folder, copy_function=os.symlink)
    damaged = folder / tokenizer.files[0].name
    damaged.unlink()
    damaged.write_bytes(b"\xff" * tokenizer.files[0].bytes)
    line = refusal(tmp_path, "replay", make_track(tmp_path / "a.wav"), "--models", folder)
    assert re.search("tokenizer is damaged.*roadtrip-voice setup", line)
    assert install.outstanding(folder, [tokenizer]) == [tokenizer]


def test_once_set_up_the_scripts_check_is_silent_and_asks_no_server(hub, tmp_path):
    done = run(tmp_path / "home", "setup", "--if-needed", env={"PIP_NO_INDEX": "1"})
    assert (done.stdout, done.stderr, hub.requests) == ("", "", [])
    assert (tmp_path / "home/config.toml").is_file()
