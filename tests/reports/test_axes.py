"""An axis says truly where things stand, and has room for them."""

import random

import pytest

from dicegui.reports.figure import Axis, steady_top


@pytest.mark.parametrize("kind", ["whole", "decimal", "percent"])
def test_each_label_names_its_position(kind):
    rng = random.Random(1)
    for _ in range(300):
        low = rng.uniform(-1, 1) * 10 ** rng.randrange(5)
        axis = Axis("", low, low + rng.uniform(3, 9) * 10 ** rng.randrange(4), kind)
        ticks = axis.ticks(lambda label: 60 / len(label))
        assert 1 <= len(ticks) <= 61
        for position, label in ticks:
            assert axis.low - 1e-6 <= position <= axis.high + 1e-6
            value = float(label.replace(",", "").removesuffix("%"))
            assert value == pytest.approx(100 * position if kind == "percent" else position)


def test_a_log_axis_names_powers_of_ten():
    labels = [label for _, label in Axis("", 0, 5, "log").ticks(lambda _: 9)]
    assert labels == ["1", "10", "100", "1,000", "10⁴", "10⁵"]


@pytest.mark.parametrize("actual", [0, 0.1, 0.23, 0.5, 1])
def test_the_top_of_a_share_axis_clears_the_tallest_bar(actual):
    assert max(actual, 1 / 6) < steady_top(1 / 6, actual) <= 1.7 * max(actual, 1 / 6)
