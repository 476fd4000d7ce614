"""A private D-Bus, which stands in for both the system's and the session's."""

import subprocess
import tempfile
from pathlib import Path

TETHER = ["setpriv", "--pdeathsig=KILL"]  # what a test starts must not outlive it
_CONFIG = """<busconfig>
  <listen>{address}</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>"""


class Bus:
    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="bus")
        self.address = f"unix:path={self._folder.name}/socket"
        self.env = {"DBUS_SYSTEM_BUS_ADDRESS": self.address, "DBUS_SESSION_BUS_ADDRESS": self.address}
        config = Path(self._folder.name, "bus.conf")
        config.write_text(_CONFIG.format(address=self.address))
        command = [*TETHER, "dbus-daemon", f"--config-file={config}", "--nofork", "--print-address"]
        self._daemon = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        with self._daemon.stdout as address:
            assert address.readline(), "dbus-daemon would not start"
        return self

    def __exit__(self, *_):
        self._daemon.kill()
        self._daemon.wait()
        self._folder.cleanup()
