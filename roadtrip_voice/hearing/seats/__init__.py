"""Several microphones: listening toward one talker, and telling where they sit. It needs no geometry."""
