import pytest

from roadtrip_voice import settings
from roadtrip_voice.hearing.recognise.loading import load_recognizer


@pytest.fixture(scope="session")
def moonshine():
    return load_recognizer(settings.load())
