import json
import subprocess
import sys

from dicegui.store.history_file import HistoryFile
from dicegui.store.records import history_key

COMMAND = [sys.executable, "-m", "dicegui"]


def command_json(*arguments):
    return json.loads(subprocess.check_output([*COMMAND, *arguments, "--json"]))


def stored(folder, dice):
    """The counts of these dice in the history file."""
    file, key = HistoryFile(folder), history_key(dice)
    try:
        record = file.read([key])[key]
    finally:
        file.close()
    return dict(record.tally.items()) if record else {}
