"""Where history, settings and the error log live."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The folder named by DICEGUI_DATA_DIR, or else the system's place for user data."""
    chosen = os.environ.get("DICEGUI_DATA_DIR")
    return Path(chosen).expanduser() if chosen else user_data_path("dicegui", appauthor=False)
