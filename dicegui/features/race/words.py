"""The rules of the race in words."""

from collections.abc import Sequence

from dicegui.features.race.rules import Rules
from dicegui.features.race.simulation import RaceSample
from dicegui.features.race.variant import RULES
from dicegui.stats.formatting import counted


def explained(rules: Rules) -> str:
    """The rules in full sentences, enough to play by."""
    in_order = sorted(RULES.values(), key=lambda rule: rule.is_said_last)
    return " ".join(
        filter(None, (rule.sentence(rules) for rule in in_order if rule.applies(rules)))
    )


def _features(rules: Rules) -> list[str]:
    return [rule.name(rules.tidied()) for rule in RULES.values()]


def rules_name(rules: Rules) -> str:
    """A short name, such as "race to 100 on a d6, no floor".

    Beyond the target and the die, it names only what is not the usual game.
    """
    changes = zip(_features(rules)[2:], _features(Rules())[2:], strict=True)
    unusual = [feature for feature, usual in changes if feature != usual]
    return ", ".join([f"race to {rules.target:,} on a d{rules.sides}", *unusual])


def run_names(samples: Sequence[RaceSample]) -> list[str]:
    """A name for each run, from what tells it from the others: rules, else size, else seed."""
    rows, usual = [_features(sample.rules) for sample in samples], _features(Rules())
    differs = [len(set(column)) > 1 for column in zip(*rows, strict=True)]
    names = []
    for sample, row in zip(samples, rows, strict=True):
        words = [w for w, tells in zip(row, differs, strict=True) if tells and w not in usual[2:]]
        twins = [other for other, theirs in zip(samples, rows, strict=True) if theirs == row]
        if len({twin.tally.total for twin in twins}) > 1:
            words.append(counted(sample.tally.total, "game"))
        if sum(twin.tally.total == sample.tally.total for twin in twins) > 1:
            words.append(f"seed {sample.seed}")
        name = ", ".join(words or [word for word in row if word not in usual]) or "usual rules"
        names.append(name if name.startswith("d") else name[0].upper() + name[1:])
    return names
