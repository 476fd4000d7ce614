"""Finding and measuring the processes that a test's own program has started."""

import os
import re
from contextlib import suppress
from pathlib import Path

VOICE, PLAYER, DEVICES = "sound.engines", "sound.player", "sound.devices.streams"


def children(module="", parent=None):
    """The ids of a process's living children whose command line names `module`."""
    found = set()
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, its_parent = (folder / "stat").read_bytes().rpartition(b")")[2].split()[:2]
            mine = int(its_parent) == (parent or os.getpid()) and state != b"Z"
            if mine and module.encode() in (folder / "cmdline").read_bytes():
                found.add(int(folder.name))
    return found


def is_running(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_bytes().rpartition(b")")[2].split()[0] != b"Z"
    except OSError:
        return False


def cpu_ms(process_id):
    """Of its main thread."""
    return int(Path(f"/proc/{process_id}/schedstat").read_text().split()[0]) / 1e6


def family_pss_mb(process_id):
    """Its own first, then each child's. One that ends meanwhile is left out."""
    sizes = []
    for each in (process_id, *children(parent=process_id)):
        with suppress(OSError, TypeError):
            size_kib = re.search(r"Pss: +(\d+)", Path(f"/proc/{each}/smaps_rollup").read_text())[1]
            sizes.append(int(size_kib) * 1024 / 1e6)
    return sizes
