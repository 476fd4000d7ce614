"""Choosing music: the starter soundtrack, the user's library and moods. Playing it is `sound`'s job."""
