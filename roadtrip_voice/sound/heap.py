"""Hands freed memory back to the system, which the C library would otherwise keep. Only glibc has these."""

import ctypes

_LIBRARY = ctypes.CDLL(None)
_M_ARENA_MAX = -8


def share() -> None:
    """Threads that start from now on use the main heap, which is the only one that `trim` can shrink."""
    if hasattr(_LIBRARY, "mallopt"):
        _LIBRARY.mallopt(_M_ARENA_MAX, 1)


def trim() -> None:
    if hasattr(_LIBRARY, "malloc_trim"):
        _LIBRARY.malloc_trim(0)
