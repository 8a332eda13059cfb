"""How a command opens and closes the history file."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from dicegui.errors import SetupError
from dicegui.paths import data_folder
from dicegui.store.history import History
from dicegui.store.history_file import HistoryFile


@contextmanager
def history_file(failure: str) -> Iterator[HistoryFile]:
    """Opens the history file, then backs it up, closes it and prints its notices.

    `failure` begins the message if the file cannot be used.
    """
    file = HistoryFile(data_folder(), History())
    try:
        yield file
    except SetupError as error:
        raise SetupError(f"{failure}, because {error}.") from None
    finally:
        file.back_up()
        file.close()
        for notice in file.notices:
            how = f" To bring them back, delete {file.path}, which is then rebuilt from every copy."
            print(f"dicegui: {notice.text}{how if notice.lost else ''}", file=sys.stderr)


def read_history() -> History:
    """Everything that is stored. Raises SetupError if the file cannot be read."""
    with history_file("History cannot be read") as file:
        try:
            file.sync()
        except SetupError:
            # Only the upgrade or a side file needed to write, and they can wait.
            if not file.history.loaded:
                raise
        return file.history
