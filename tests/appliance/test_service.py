"""The service goes in a throwaway folder. Stand-ins for the system's tools record what they are asked."""

import configparser
import getpass
import grp
import os
import re
import shlex
import socket
import subprocess
import sys

import numpy as np
import pytest

from roadtrip_voice import config, settings
from roadtrip_voice.appliance import units
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.voices import synthesise
from tests.support.program import refusal, run
from tests.support.soundcard import SoundCard, wait_until
from tests.support.system import BLUEZ_CONFIG, System

AWKWARD = 'Dad\'s "100%h" $HOME \\n ;\nExecStartPre=café'


@pytest.fixture
def system(tmp_path):
    return System(tmp_path)


def verify(paths, scratch):
    command = ["systemd-analyze", "verify", "--user", "--man=no", "--recursive-errors=no", *paths]
    env = {"PATH": os.environ["PATH"], "HOME": str(scratch), "XDG_RUNTIME_DIR": str(scratch), "LC_ALL": "C"}
    done = subprocess.run(command, env=env | {"SYSTEMD_LOG_LEVEL": "debug"}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    assert not re.findall(r"roadtrip-voice\S*\.service:\d+: .*", done.stderr)
    return done.stdout


def test_it_installs_a_lingering_unit_that_systemd_accepts_and_removes_it(tmp_path, system):
    run(tmp_path / "home", "install-service", "--wake-word", "umpire", env=system.env)
    assert "loginctl enable-linger" in system.asked()
    assert re.search(rf"systemctl --user enable .*{units.REFEREE}", system.asked())
    assert config.read(tmp_path / "home") == ({"wake_word": "umpire"}, [])
    understood = verify([path for path in system.files() if path.suffix == ".service"], tmp_path)
    for line in ("Type: notify", "Restart: always", "WatchdogSec: 30s"):
        assert line in understood

    run(tmp_path / "home", "install-service", "--uninstall", env=system.env)
    assert re.search(rf"systemctl --user disable --now .*{units.REFEREE}", system.asked())
    assert system.files() == []
    assert "not installed" in run(tmp_path / "home", "install-service", "--uninstall", env=system.env).stdout


def test_a_dry_run_shows_the_unit_and_changes_nothing(tmp_path, system):
    shown = run(
        tmp_path / "home", "install-service", "--dry-run", "--voice", "pyttsx3", env=system.env
    ).stdout
    assert "WatchdogSec=" in shown
    assert "with-logind" in shown
    assert "seat-monitoring" in shown
    assert (system.asked(), system.files(), (tmp_path / "home").exists()) == ("", [], False)


def test_the_system_is_prepared_once_however_often_it_is_run_and_then_put_back(tmp_path, system):
    bluez = system.etc / "bluetooth/main.conf"
    for state in ("blocked", "unblocked"):
        system.stand_in("rfkill", f"echo {state}")
        run(tmp_path / "home", "install-service", env=system.env)
    assert "rfkill unblock bluetooth" in system.asked()
    read = configparser.ConfigParser()  # which refuses a line that is there twice
    read.read(
        [
            bluez,
            *(
                path
                for path in system.files()
                if path.match("etc/systemd/*/*.conf") or path.match("*.service.d/*")
            ),
        ]
    )
    assert read["General"]["Class"] == "0x00020C"
    assert read["General"]["JustWorksRepairing"] == "confirm"
    assert read["Journal"]["Storage"] == "persistent"
    assert read["Service"]["ExecStartPre"].endswith("rfkill unblock bluetooth")
    unit = system.etc / "systemd/system/bluetooth.service"
    unit.write_text("[Service]\nExecStart=/bin/true\n")
    assert "rfkill unblock bluetooth" in verify([unit], tmp_path)
    joined = re.findall(r"usermod -aG (\S+)", system.asked())
    outside = any(
        group.gr_name == "pipewire" and getpass.getuser() not in group.gr_mem for group in grp.getgrall()
    )
    assert outside == any("pipewire" in groups for groups in joined)

    run(tmp_path / "home", "install-service", "--uninstall", env=system.env)
    assert (system.files(), bluez.read_text()) == ([], BLUEZ_CONFIG)
    assert "rfkill block bluetooth" in system.asked()
    left = re.findall(r"gpasswd --delete \S+ (\S+)", system.asked())
    assert set(left) == {group for groups in joined for group in groups.split(",")}


def test_the_last_releases_bluetooth_settings_are_replaced_and_the_owners_kept(tmp_path, system):
    bluez, owners = system.etc / "bluetooth/main.conf", "JustWorksRepairing = confirm\n"
    bluez.write_text(f"[General]\n# Written by `roadtrip-voice install-service`.\nClass = 0x00020C\n{owners}")
    run(tmp_path / "home", "install-service", env=system.env)
    assert [bluez.read_text().count(key) for key in ("Class", "JustWorksRepairing")] == [1, 2]
    run(tmp_path / "home", "install-service", "--uninstall", env=system.env)
    assert bluez.read_text() == f"[General]\n{owners}"


def test_any_stick_is_mounted_read_only_where_music_is_looked_for_and_fat_keeps_its_accents(tmp_path, system):
    run(tmp_path / "home", "install-service", env=system.env)
    (rules,) = (system.etc / "udev/rules.d").iterdir()
    mounts = re.findall(r'ID_FS_TYPE}=="(.*?)".* --options=(\S+) \$devnode (\S+)"', rules.read_text())
    options = {kind: each.split(",") for kinds, each, _ in mounts for kind in kinds.split("|")}
    assert all("ro" in each for each in options.values()) and {"exfat", "ntfs"} <= options.keys()
    assert [kind for kind, each in options.items() if "utf8" in each] == ["vfat"]
    assert {os.path.split(place)[0] for *_, place in mounts} == {"/media"}
    assert re.search("udevadm control --reload\n(sudo .*\n)?udevadm trigger", system.asked())


def test_a_computer_with_no_bluetooth_is_told_so_and_gets_the_service(tmp_path, system):
    (system.etc / "bluetooth/main.conf").unlink()
    system.stand_in("rfkill", "echo cannot open /dev/rfkill >&2; exit 1")
    shown = run(tmp_path / "home", "install-service", env=system.env).stdout
    assert re.search("Could not unblock Bluetooth.*cannot open /dev/rfkill", shown)
    assert "The Referee is running" in shown
    run(tmp_path / "home", "install-service", "--uninstall", env=system.env)
    assert "rfkill block" not in system.asked()


@pytest.mark.parametrize("flags", [(), ("--uninstall",)])
def test_a_dry_run_shows_every_command_and_file_of_the_real_one(tmp_path, system, flags):
    if flags:
        run(tmp_path / "home", "install-service", env=system.env)
    before, files = system.asked(), system.files()
    shown = run(tmp_path / "home", "install-service", "--dry-run", *flags, env=system.env).stdout
    assert (system.asked(), system.files()) == (before, files)
    run(tmp_path / "home", "install-service", *flags, env=system.env)
    commands = [line.removesuffix(", giving it:") for line in re.findall("Would run: (?:sudo )?(.*)", shown)]
    asked = system.asked().removeprefix(before).splitlines()
    changes = [line for line in asked if not re.search("^sudo|show-environment|list bluetooth", line)]
    assert [" ".join(shlex.split(command)) for command in commands] == changes
    for path in {*files, *system.files()}:
        assert str(path).replace(str(system.etc), "/etc") in shown
        assert flags or path.read_text() in shown


def test_paths_stay_text_in_the_unit(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", f"/home/{AWKWARD}/python")
    path, text = next(iter(units.files(Settings(tmp_path / AWKWARD, tmp_path)).items()))
    path.parent.mkdir(parents=True)
    path.write_text(text)
    (command,) = re.findall(r"Command Line: (.*)", verify([path], tmp_path))
    # systemd shows the words as it has read them, quoted for a shell, with $$ yet to become $.
    as_read = r"""Dad's \"100%h\" \$\$HOME \\n ;\nExecStartPre=café"""
    assert command.count(as_read) == 2


def test_without_systemd_or_models_it_says_so_and_writes_nothing(tmp_path, system):
    line = refusal(tmp_path / "home", "install-service", "--models", tmp_path, env=system.env)
    assert "roadtrip-voice setup" in line
    system.stand_in("systemctl", "exit 1")
    assert "systemd is not running" in refusal(tmp_path / "home", "install-service", env=system.env)
    assert system.files() == []


def test_it_asks_on_each_output_until_the_car_appears_and_keeps_that_one(tmp_path, system):
    (tmp_path / "config.toml").write_text('answer_seconds = 60\nvoice = "pyttsx3"')
    yes = synthesise(settings.load(home=tmp_path), "Yes.", "piper-john")
    command = [sys.executable, "-u", "-m", "roadtrip_voice", "install-service", "--find-speaker"]
    screen = tmp_path / "screen"

    def asked(times):
        wait_until(lambda: screen.read_text().count("Can you hear me?") == times, 120, "the question")

    with SoundCard() as card, screen.open("w") as out:
        dashboard = card.record()
        env = os.environ | system.env | card.env | {"ROADTRIP_HOME": str(tmp_path)}
        process = subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=out, bufsize=0)
        try:
            asked(1)
            process.stdin.write(b"n\n")
            asked(2)
            card.connect_speaker("bluez_output.car", "Car")
            car = card.record("bluez_output.car")
            process.stdin.write(b"no\n")
            asked(3)
            for _ in range(10):
                car.listen(2)
                if process.poll() is not None:
                    break
                card.speak(yes)
            process.communicate(timeout=60)
        finally:
            process.kill()
        assert min(np.abs(dashboard.audio()).max(), np.abs(car.audio()).max()) > 0.02
    assert process.returncode == 0
    assert config.read(tmp_path)[0]["speaker"] == "bluez_output.car"
    assert system.asked().splitlines()[-1].startswith("systemctl --user restart")


def test_the_units_command_gets_ready_feeds_the_watchdog_and_says_a_typo_aloud(tmp_path):
    unit = next(iter(units.files(settings.load(home=tmp_path)).values()))
    (tmp_path / "config.toml").write_text('wake_wrod = "umpire"\nvoice = "pyttsx3"')
    command = [*shlex.split(re.search("ExecStart=(.*)", unit)[1]), "--json"]
    address = f"roadtrip-voice-unit-{os.getpid()}"
    env = dict(re.findall("Environment=(.*)=(.*)", unit), NOTIFY_SOCKET="@" + address)
    with SoundCard() as card, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("\0" + address)
        systemd.settimeout(120)
        process = subprocess.Popen(
            command, env=os.environ | card.env | env, stdout=subprocess.PIPE, text=True
        )
        try:
            assert [systemd.recv(100) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        finally:
            process.terminate()
            said, _ = process.communicate(timeout=60)
    assert "Did you mean wake word?" in said
    assert process.returncode == 0


def test_the_watchdog_reaches_systemds_socket_without_flooding_it():
    address = f"roadtrip-voice-test-{os.getpid()}"
    script = "from roadtrip_voice.appliance.watchdog import *; ready(); alive(); alive(); ready()"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("\0" + address)
        systemd.settimeout(30)
        subprocess.run(
            [sys.executable, "-c", script], env=os.environ | {"NOTIFY_SOCKET": "@" + address}, check=True
        )
        assert [systemd.recv(100) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"READY=1"]
