"""Where training keeps what is slow to make. All of it can be made again."""

import platformdirs

FOLDER = platformdirs.user_cache_path("roadtrip-training", ensure_exists=True)
