"""Where data is kept between runs."""

import os
from pathlib import Path


def data_folder() -> Path:
    """The folder of our own saves."""
    if home := os.environ.get("SPANNING_MAZE_HOME"):
        return Path(home)
    from platformdirs import user_data_path

    return user_data_path("spanning-maze", appauthor=False)
