"""Shows PyInstaller where the package is: an editable install is on no search path."""

from pathlib import Path
from typing import Any

import game


def pre_find_module_path(api: Any) -> None:
    # Last, so that a program's own module of this name still comes first.
    api.search_dirs = [*api.search_dirs, str(Path(game.__file__).parent.parent)]
