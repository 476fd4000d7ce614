"""Refits the classifier's head. Run `python -m training` after changing a sentence or a wording."""

from roadtrip_voice.understanding.classifier import HEAD
from training import head, wordings

head.train(wordings.read(), HEAD)
