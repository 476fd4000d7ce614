"""Asking for music. The library and the player are in `music/` and `sound/`."""
