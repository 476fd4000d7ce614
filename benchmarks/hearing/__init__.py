"""The hearing benchmark."""

import roadtrip_voice  # noqa: F401 (it holds numpy to one thread, which works only before numpy is imported)
