"""Everything that reaches the speakers or comes from the microphone."""
