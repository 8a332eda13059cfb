"""What the words of a heading or a label suggest."""

import re

FACE = re.compile(r"(?i)\b(faces?|sides?|outcome|value|pips|augenzahl)\b")
COUNT = re.compile(r"(?i)\b(counts?|freq\w*|times|n|observed|actual|anzahl|häufigkeit)\b")
ROW_NUMBER = re.compile(r"(?i)^#$|\b(throw|trial|row\w*|no|nr|index|attempt|wurf|count)\b")
DERIVED = re.compile(
    r"(?i)%|\b(expect|theor|cum|percent|relative|predict|guess|ways|out of|diff|so far)"
)
DIE = re.compile(r"(?i)\b(di[c]?e|dé|würfel|dado|colou?r|kind|type)\b")
WHO_OR_WHEN = re.compile(
    r"(?i)\b(who|player|person|student|pupil|group|team|class|period|day|date|time(stamp)?"
    r"|session|notes?)\b"
)
COLOR = re.compile(r"(?i)\b(red|blue|green|white|black|yellow|purple|orange|pink|gr[ae]y|gold)\b")
WHEN = re.compile(r"(?i)\d[-/.:]\d|day\b|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b")
SUMMARY = re.compile(r"(?i)\b(totals?|sum|summe|gesamt|mean|average|median|mode|count)\b")


def in_words(heading: str) -> str:
    """Parts dice_id and diceId into words."""
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", heading)
