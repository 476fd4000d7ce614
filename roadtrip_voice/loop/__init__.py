"""One loop and one clock, which is the count of microphone samples: live, from a recording, or for the demo."""
