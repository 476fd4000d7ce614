"""Fits the two models of understanding: the classifier's head, and the weighing of speech."""
