import pytest

from roadtrip_voice import settings as _settings
from roadtrip_voice.store import files


@pytest.fixture(autouse=True, scope="session")
def _nothing_of_the_users(tmp_path_factory):
    """No test may see the user's home, their USB sticks, their Bluetooth or their speaker model."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROADTRIP_HOME", str(tmp_path_factory.mktemp("unused-home")))
        patch.setenv("ROADTRIP_MEDIA", "")
        patch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path_factory.mktemp('no-bus')}/socket")
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("unused-config")))
        patch.delenv("ROADTRIP_SPEAKER_MODEL", raising=False)
        yield


@pytest.fixture(autouse=True, scope="session")
def _no_needless_waiting():
    """No test can see an fsync, and the program is started hundreds of times, so its bytecode is kept."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "SYNCHRONOUS", "OFF")  # in this process only
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture
def settings(tmp_path):
    return _settings.load(home=tmp_path / "home")
