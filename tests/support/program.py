"""Running the real command line."""

import os
import subprocess
import sys


def run(home, *arguments, env=None, check=True, prefix=(), **options):
    """With `check`, it must succeed. Either way it must not end in a traceback."""
    environment = {**os.environ, "ROADTRIP_HOME": str(home), "ROADTRIP_MEDIA": "", **(env or {})}
    command = [*prefix, sys.executable, "-m", "roadtrip_voice", *map(str, arguments)]
    options.setdefault("input", "")
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600, **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert not check or done.returncode == 0, done.stderr + done.stdout
    return done


def refusal(home, *arguments, **options):
    """The one line with which it fails."""
    done = run(home, *arguments, check=False, **options)
    assert done.returncode != 0
    (line,) = done.stderr.splitlines()
    return line
