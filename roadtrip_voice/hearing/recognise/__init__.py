"""From a stretch of speech to words, free or held to a grammar."""
