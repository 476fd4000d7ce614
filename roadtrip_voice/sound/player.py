"""The mpv process: decodes one track, levelled, to standard output as mono floats, as fast as it is read."""

import locale
import os
import queue
from enum import Enum

from roadtrip_voice.sound.children import parent

_FORMATS = "aac,aiff,ape,asf,flac,libopenmpt,matroska,mov,mp3,ogg,w64,wav,wv"
# mpv would otherwise follow playlists and URLs hidden in a file that claims to be audio.
_LOCKED_DOWN = {
    "config": "no",
    "load_scripts": "no",
    "ytdl": "no",
    "access_references": "no",
    "autoload_files": "no",
    "demuxer": "lavf",
    "demuxer_lavf_o": f"format_whitelist=[{_FORMATS}],protocol_whitelist=file",
}
_LEAN = {
    "vid": "no",
    "sid": "no",
    "osc": "no",
    "load_stats_overlay": "no",
    "load_auto_profiles": "no",
    "cache": "no",
    "demuxer_max_bytes": "2MiB",
    "demuxer_max_back_bytes": "0",
}


class Outcome(Enum):
    ENDED = 0
    BROKEN = 10
    NO_MPV = 11


def _play(path: str, start_s: float, rate: int, rms: float) -> Outcome:
    locale.setlocale(locale.LC_NUMERIC, "C")
    try:
        import mpv
    except (ImportError, OSError):
        return Outcome.NO_MPV
    level = f"dynaudnorm=framelen=500:gausssize=21:targetrms={rms}:maxgain=16:altboundary=1"
    player = mpv.MPV(
        ao="pcm",
        ao_pcm_file="/dev/stdout",
        ao_pcm_waveheader="no",
        audio_format="float",
        audio_channels="mono",
        audio_samplerate=rate,
        af=f"lavfi=[aformat=channel_layouts=mono,{level}]",
        **_LOCKED_DOWN,
        **_LEAN,
    )
    if start_s:
        player["start"] = f"{start_s:.3f}"
    reasons: queue.SimpleQueue[int] = queue.SimpleQueue()
    player.event_callback("end-file")(lambda event: reasons.put(event.data.reason))
    # By descriptor, so that no name is ever taken for a URL, and any bytes may be in it.
    player.play(f"fd://{os.open(path, os.O_RDONLY)}")
    reason = reasons.get()
    player.terminate()  # flushes the last samples
    return Outcome.ENDED if reason == mpv.MpvEventEndFile.EOF else Outcome.BROKEN


def main() -> None:
    request = parent().recv()
    try:
        outcome = _play(*request)
    except (OSError, ValueError):
        outcome = Outcome.BROKEN
    os._exit(outcome.value)


if __name__ == "__main__":
    main()
