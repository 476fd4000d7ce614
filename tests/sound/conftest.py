import pytest

from roadtrip_voice import settings


@pytest.fixture
def plain_voice(tmp_path):
    return settings.load(home=tmp_path / "home", voice="pyttsx3")
