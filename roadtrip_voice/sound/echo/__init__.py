"""Taking our own sound back out of what the microphone hears."""
