"""Stand-ins for the system's tools, which record what they are asked. Its /etc is a throwaway folder."""

import os
import shutil

BLUEZ_CONFIG = "[General]\n\n# Default device class.\n#Class = 0x000100\n\n[Policy]\nAutoEnable=true\n"


class System:
    def __init__(self, folder):
        self._tools, self._log, self.config = folder / "bin", folder / "asked", folder / "config"
        self.etc = folder / "etc"
        self._tools.mkdir()
        self._log.touch()
        (self.etc / "bluetooth").mkdir(parents=True)
        (self.etc / "bluetooth/main.conf").write_text(BLUEZ_CONFIG)
        for tool in ("systemctl", "loginctl", "journalctl", "usermod", "gpasswd", "rfkill", "udevadm"):
            self.stand_in(tool)
        self.stand_in("sudo", 'exec "$@"')
        for tool in ("install", "sed", "rm"):
            self.stand_in(tool, f'exec {shutil.which(tool)} "${{@/#\\/etc/{self.etc}}}"')
        path = f"{self._tools}:{os.environ['PATH']}"
        self.env = {"PATH": path, "XDG_CONFIG_HOME": str(self.config), "SUDO_USER": ""}
        self.env["HF_HUB_OFFLINE"] = "1"  # installing the service asks again for any model that is missing

    def stand_in(self, tool, script=""):
        (self._tools / tool).write_text(f'#!/bin/bash\necho {tool} "$@" >> "{self._log}"\n{script}\n')
        (self._tools / tool).chmod(0o755)

    def asked(self):
        return self._log.read_text()

    def files(self):
        found = [*self.config.rglob("*roadtrip*"), *self.etc.rglob("*roadtrip*")]
        return sorted(path for path in found if path.is_file())
