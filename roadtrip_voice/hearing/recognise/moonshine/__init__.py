"""Moonshine Tiny, decoded against a grammar."""
