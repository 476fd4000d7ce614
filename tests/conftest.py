import pytest

from roadtrip_voice import settings as _settings
from roadtrip_voice.store import files

_SLOWEST_FOLDERS = ("loop", "hearing", "sound", "appliance", "referee")


def pytest_collection_modifyitems(items):
    """The slow files go first, so that neither core is left with one of them when the other has finished."""
    places = {folder: place for place, folder in enumerate(_SLOWEST_FOLDERS)}
    items.sort(key=lambda item: places.get(item.path.parent.name, len(places)))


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
