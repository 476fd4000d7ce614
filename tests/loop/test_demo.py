import re
import subprocess

import soundfile

from tests.support import program


def test_with_no_microphone_or_speaker_the_bare_command_plays_the_demo_to_a_file(tmp_path):
    (tmp_path / "demo.wav").write_text("the user's own")
    (tmp_path / "asound.conf").touch()
    no_devices = {"PULSE_SERVER": f"unix:{tmp_path}/none", "ALSA_CONFIG_PATH": str(tmp_path / "asound.conf")}
    output = program.run(tmp_path / "home", env=no_devices, cwd=tmp_path).stdout

    for sign in (
        "no microphone",
        "Sam: ",
        "Maya, two.",
        "Bad Form.",
        "Spooky.",
        "The prop is",
    ):
        assert sign in output
    # A line that is missed is shown as conversation, and is said again.
    trip = output.partition("paste this:")[0]
    assert "Softer." in trip and not re.search(r"did you mean|didn't catch|missed that", trip, re.IGNORECASE)
    assert trip.count("in conversation") == 4
    assert "Ratings" in output
    assert "next round" in output
    assert soundfile.info(tmp_path / "demo-2.wav").duration > 100
    assert (tmp_path / "demo.wav").read_text() == "the user's own"

    example = output.partition("paste this:")[2]
    pasted = subprocess.run(["sh", "-c", example], capture_output=True, text=True, check=True, cwd=tmp_path)
    assert "Maya, one." in pasted.stdout
    assert not (tmp_path / "home" / "referee.db").exists()
