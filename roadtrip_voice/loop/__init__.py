"""One loop and one clock, the count of microphone samples: live, from a recording, or for the demo."""
