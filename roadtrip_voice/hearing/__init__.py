"""From microphone samples to utterances, and who said them."""
