"""Rebuilds the classifier from the templates and the wordings. Run `python -m training`."""
