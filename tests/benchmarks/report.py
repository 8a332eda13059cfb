import resource
import statistics
import sys
import time
import tracemalloc


def seconds(work, repeats=5, before=lambda: None):
    """The median of a few runs, or one run if it is long."""
    times = []
    while len(times) < repeats and sum(times) < 3:
        before()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def allocated(work):
    """Peak bytes that Python and numpy allocate, in a run apart from the timed ones."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def resident(usage=None):
    """Peak bytes of a whole process: this one, or a finished child."""
    peak = (usage or resource.getrusage(resource.RUSAGE_SELF)).ru_maxrss
    return peak if sys.platform == "darwin" else 1024 * peak


def line(name, ours="", peer="", ratio="", target="", met=True, peak=None):
    goal = target + ("" if met else " MISSED")
    memory = "" if peak is None else f"{peak / 1e6:.1f} MB"
    print(f"{name:46}{ours:>11}{peer:>11}{ratio:>10}  {goal:19}{memory}".rstrip(), flush=True)


def ms(value):
    return f"{1000 * value:,.{2 if value < 0.01 else 0}f} ms"


def faster(name, ours, peer, at_least=None, peak=None):
    target = f">= {at_least}x" if at_least else ""
    line(
        name,
        ms(ours),
        ms(peer),
        f"{peer / ours:,.1f}x",
        target,
        peer / ours >= (at_least or 0),
        peak,
    )


def within(name, ours, limit, peak=None):
    """The ratio is the share of the time budget that was used."""
    line(
        name, ms(ours), "", f"{ours / limit:.0%}", f"<= {1000 * limit:,.0f} ms", ours <= limit, peak
    )
