"""What becomes of an error that no code expected."""

import logging
import sys
from collections.abc import Callable
from pathlib import Path
from types import TracebackType


def report_errors(log: Path, say: Callable[[str], None]) -> None:
    """From now on they are written to the log and told to the user, and the window carries on."""
    logger = logging.getLogger("dicegui")
    handler = logging.FileHandler(log, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logger.addHandler(handler)

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        where = f"The details are in {log}."
        try:
            logger.error("Unexpected error", exc_info=(kind, error, trace))
        except OSError:
            where = ""
            sys.__excepthook__(kind, error, trace)
        say(f"Something went wrong ({kind.__name__}: {error}). {where}")

    sys.excepthook = hook
