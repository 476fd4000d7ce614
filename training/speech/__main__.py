"""Makes the spoken corpus, which takes about an hour on one core. It goes on from where it was stopped."""

from training.speech import corpus, script

LINES, BARE_WORDS = 1040, 200

corpus.speak([*script.lines(LINES), *script.bare_words(BARE_WORDS)])
corpus.listen()
