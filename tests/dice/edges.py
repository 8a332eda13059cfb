"""Finds the largest dice of each form whose exact odds are admitted."""

import time

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.notation.parsing import parse
from dicegui.errors import InputError

FORMS = """Nd6|Nd100|Nd8-Nd8|Nd1000-Nd500|10dN|dN*dN|Nd6*Nd6|Nd6!|dN!|3dN!>=9|Nd20kh10|Nd6dl1
Nd20dl5|9dNkh4|100dNkl50|NdN!!kh3|Nd10!cs>=8|Nd6r1min3|Nd{1,1000,1000000}|Nd{0:9,7}|max(Nd6,Nd8)
Nd20>Nd21|abs(Nd6-Nd6)/3|(dN)d6|(Nd6)d20|(dN)d10kh3|(dN)dF|repeat(N,4d6kh3)|repeat(N,3d6)dl2
repeat(N,d20*d6)|a=dN;b=dN;c=dN;a*b-c|a=Nd6;a*a+Nd6|a=dN;(a)d6+a|a=Nd6;if a>N then Nd8 else a
Nd6*1000+Nd6|dN*997+dN|a=Nd6;b=Nd6;a+b given d6>1|Nd6+Nd4*3+Nd8kh1
5000dNkh1""".replace("\n", "|").split("|")


def attempt(text):
    """Whether it is admitted, and the seconds that it took either way."""
    start = time.perf_counter()
    try:
        odds = exact_odds(parse(text)).warmed()
        assert abs(odds.shares.sum() - 1) < 1e-9
    except InputError:
        odds = None
    return odds is not None, time.perf_counter() - start


def edge(form, steps):
    """The largest N found, and the longest that any try took."""
    low, high, slowest = 0, None, 0
    while high is None or (steps := steps - 1) >= 0:
        size = max(3 * low, 12) if high is None else round((max(low, 1) * high) ** 0.5)
        admitted, seconds = attempt(form.replace("N", str(size)))
        low, high = (size, high) if admitted else (low, size)
        slowest = max(slowest, seconds)
    return low, slowest
