"""Small real music files."""

import numpy as np
import soundfile


def make_track(path, **tags):
    """A tenth of a second of FLAC or WAV. Tags are FLAC's Vorbis comments, so any name will do."""
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(bytes(path), 0.1 * np.sin(np.arange(800)), 8000, format=path.suffix[1:].upper())
    if tags:
        fields = [f"{name}={value}".encode() for name, value in tags.items()]
        block = bytes(4) + len(fields).to_bytes(4, "little")
        block += b"".join(len(field).to_bytes(4, "little") + field for field in fields)
        data, after_stream_info = path.read_bytes(), 42
        comment = b"\x04" + len(block).to_bytes(3, "big") + block
        path.write_bytes(data[:after_stream_info] + comment + data[after_stream_info:])
    return path
