from dicegui.dice.real import parse_real_dice
from dicegui.features.real.log_words import problem_lines
from dicegui.logs.choosing import chosen_reading
from dicegui.logs.counting import count
from dicegui.logs.files import open_log


def read(source, sides=6, **choices):
    """The counts of each die in a log, and its problems."""
    grid, dice = open_log(source).grid, parse_real_dice(str(sides))
    reading = chosen_reading(grid, dice, **choices)
    found = count(grid, reading, lambda name: dice)
    if found.question:
        raise found.question
    counts = {die.name: dict(die.tally().items()) for die in found.dice}
    return counts, problem_lines(reading.oriented(grid), found, 10)


def counts(source, sides=6, **choices):
    found, problems = read(source, sides, **choices)
    assert problems == []
    (only,) = found.values()
    return only
