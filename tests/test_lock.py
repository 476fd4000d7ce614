"""requirements.lock against pyproject.toml. When one of these fails, run scripts/lock."""

import itertools
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = [PROJECT["optional-dependencies"][extra] for extra in ("piper", "dev", "benchmarks")]
WANTED = [Requirement(each) for each in itertools.chain(PROJECT["dependencies"], *EXTRAS)]
LINES = [line for line in (ROOT / "requirements.lock").read_text().splitlines() if not line.startswith("#")]
PINS = [(Requirement(pin), via) for pin, _, via in (line.partition("#") for line in LINES)]


@pytest.mark.parametrize("machine", ["x86_64", "aarch64"])
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
def test_all_that_the_scripts_ask_for_is_locked_at_a_version_that_it_allows(python, machine):
    system = {"python_version": python, "python_full_version": f"{python}.0", "platform_machine": machine}
    locked = {
        pin.name: str(pin.specifier).removeprefix("==")
        for pin, _ in PINS
        if pin.marker is None or pin.marker.evaluate(system)
    }
    versions = [(each, locked.get(canonicalize_name(each.name))) for each in WANTED]
    assert [str(each) for each, version in versions if not (version and version in each.specifier)] == []


def test_nothing_is_locked_for_us_that_we_no_longer_ask_for():
    ours = {pin.name for pin, via in PINS if "roadtrip-voice" in via}
    assert ours == {canonicalize_name(each.name) for each in WANTED}


def test_the_lock_holds_only_exact_versions_and_no_torch():
    assert all([each.operator for each in pin.specifier] == ["=="] for pin, _ in PINS)
    assert not any("/" in line for line in LINES)
    assert "torch" not in {pin.name for pin, _ in PINS}
