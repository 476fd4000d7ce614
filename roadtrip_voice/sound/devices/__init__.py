"""The real microphone and speakers: choosing them, running them, and getting them back."""
