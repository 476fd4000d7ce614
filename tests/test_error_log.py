import pytest

from roadtrip_voice import error_log
from roadtrip_voice.cli.app import app
from roadtrip_voice.settings import Settings
from roadtrip_voice.tools.doctor.disk import check_error_log
from tests.support.car import Car


def shown(home):
    return [(finding.status, finding.detail) for finding in check_error_log(Settings(home, home))]


def test_it_stays_small_and_doctor_shows_each_recent_fault_once(tmp_path):
    assert shown(tmp_path) == [("ok", "No errors are recorded.")]
    for fault in ["x\n" * 9999] * error_log.MOST_LINES + ["No speaker.", *["No microphone."] * 5]:
        error_log.record(tmp_path, fault)
    log = tmp_path / error_log.FILE_NAME
    assert log.stat().st_size <= 50_100 and not log.stat().st_mode & 0o077
    assert [detail.split()[-1] for _, detail in shown(tmp_path)[1:]] == ["speaker.", "microphone."]


def test_a_crash_is_recorded_without_the_words_that_caused_it(tmp_path, monkeypatch):
    monkeypatch.setattr("roadtrip_voice.cli.typed.read_state", lambda settings: {}["my secret is cheese"])
    with pytest.raises(KeyError):
        app(["status", "--home", str(tmp_path)])
    (entry,) = error_log.read(tmp_path)
    assert "KeyError" in entry and "cli/typed.py" in entry and "cheese" not in entry


def test_a_repair_is_still_on_record_after_the_next_start(tmp_path):
    car = Car(tmp_path)
    car.stop()
    (tmp_path / "referee.db").write_bytes(b"garbage " * 99)
    car.start()
    car.restart()
    car.stop()
    assert "restored it from the backup" in shown(tmp_path)[0][1]
