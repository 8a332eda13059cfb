import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from dicegui.store import side_files

# On Windows the offscreen platform has no fonts.
if sys.platform != "win32":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The data folder. No test touches the real one."""
    monkeypatch.setenv("DICEGUI_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """Where side files go when the data folder takes none."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setattr(side_files, "user_state_path", lambda *_, **__: tmp_path / "state/dicegui")
    return tmp_path / "state/dicegui"
