"""A process that lists PortAudio's devices. PortAudio looks only once, at import, and can hang doing so."""

from roadtrip_voice.sound.children import parent


def main() -> None:
    line = parent()
    import sounddevice

    lists = []
    for default, channels in zip(
        sounddevice.default.device, ("max_input_channels", "max_output_channels"), strict=True
    ):
        found = [
            (device["index"], device["name"], device[channels])
            for device in sounddevice.query_devices()
            if device[channels]
        ]
        lists.append(
            [each for each in found if each[0] == default] + [each for each in found if each[0] != default]
        )
    line.send(lists)


if __name__ == "__main__":
    main()
