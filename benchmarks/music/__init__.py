"""Measures of the music: `python -m benchmarks.music --help`."""
