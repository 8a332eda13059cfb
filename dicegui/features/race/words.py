"""The rules of the race in words."""

from collections.abc import Sequence

from dicegui.features.race.rules import Rules, Top
from dicegui.features.race.simulation import RaceSample
from dicegui.stats.formatting import counted

TOP_CHOICES = {
    Top.SUBTRACT: "Rolls again and subtracts",
    Top.TAKE_BACK: "Takes back the latest gain",
    Top.NOTHING: "Scores nothing",
    Top.ADD: "Adds like any face",
}


def explained(rules: Rules) -> str:
    """The rules in full sentences, enough to play by."""
    top, target = rules.sides, f"{rules.target:,}"
    a_top = f"{'an' if top in (8, 11, 18) else 'a'} {top}"
    floor = ", never going below 0" if rules.floor else "; the score may go below 0"
    start = f"Start at 0 and add each roll of 1 to {top if rules.top is Top.ADD else top - 1}."
    on_top = {
        Top.SUBTRACT: f"On {a_top}, roll again until it is not {top} and subtract that{floor}.",
        Top.TAKE_BACK: f"On {a_top}, subtract what the latest other roll scored{floor}.",
        Top.NOTHING: f"{a_top.capitalize()} scores nothing.",
        Top.ADD: "",
    }[rules.top]
    finish = f"The game ends at {target} or more."
    if rules.exact_finish:
        finish = f"The game ends at exactly {target}; a gain that would pass it scores nothing."
    counting = "Every throw counts as a roll, re-rolls included."
    if rules.folds_rerolls:
        counting = f"{a_top.capitalize()} and its re-rolls count as one roll."
    parts = start, on_top, finish, counting if rules.top is Top.SUBTRACT else ""
    return " ".join(filter(None, parts))


def _features(rules: Rules) -> list[str]:
    top = {
        Top.TAKE_BACK: "take back",
        Top.NOTHING: f"{rules.sides} scores 0",
        Top.ADD: f"{rules.sides} adds",
    }
    return [
        f"to {rules.target:,}",
        f"d{rules.sides}",
        top.get(rules.top, "subtract"),
        "turns" if rules.folds_rerolls else "throws",
        "no floor" if rules.can_lose and not rules.floor else "floor",
        "exact finish" if rules.exact_finish else "any finish",
    ]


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
