import subprocess
import sys
from pathlib import Path

import pytest

from tests.dice.edges import attempt


@pytest.mark.parametrize(
    "text",
    [
        "1700d6",
        "240d100",
        "d100000",
        "100d20kh50",
        "100d6!",
        "d300*d300",
        "10d10000",
        "1000d6kh500",
        "690d8-690d8",
    ],
)
def test_the_limits_admit_what_the_manual_promises(text):
    assert attempt(text)[0]


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory as Linux gives it")
def test_every_form_is_answered_or_refused_in_500_mb_at_the_edge_of_the_limits():
    """The benchmark searches more finely, and times each try."""
    script = (
        "from tests.dice.edges import *\n"
        "assert all(edge(form, steps=1)[0] for form in FORMS)\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    peak = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2])
    assert int(peak) < 500_000
