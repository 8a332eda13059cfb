"""The chart of a distribution, with its favorable totals and a rival."""

from dicegui.reports.answer import Answer
from dicegui.reports.figure import Axis, Figure, Layer
from dicegui.reports.tally_figure import bin_axis, bin_name
from dicegui.stats.bins import Bins
from dicegui.stats.formatting import percent, whole


def odds_figure(answer: Answer) -> Figure:
    odds, question = answer.odds, answer.question
    everyone = [(answer.dice, odds), *filter(None, [answer.rival])]
    bins = Bins.covering(*(each for _, each in everyone))
    x, chances, width = bins.centres, bins.shares(odds), 0.86 * bins.width
    asked = question and not question.ask.about_faces
    name = str(answer.dice) if answer.rival or asked else ""
    layers = [Layer("bars", "quiet" if question else "session", x, chances, name, width)]
    if question and asked:
        layers.append(
            Layer("bars", "session", x, bins.shares(odds, *question.totals), "Favorable", width)
        )
    top = chances.max()
    if answer.rival:
        theirs = bins.shares(answer.rival[1])
        top, possible = max(top, theirs.max()), theirs > 0
        size = 10 if bins.count < 50 else 6
        layers += [
            Layer("line", "pink", x[possible], theirs[possible], width=1.5),
            Layer("d", "pink", x[possible], theirs[possible], str(answer.rival[0]), size),
        ]

    def readout(at: float) -> str:
        low, high = bins.at(at)
        lines = [
            f"{dice}: {percent(each.between(low, high), each.total)}" for dice, each in everyone
        ]
        return "\n".join([bin_name("Total", low, high), *lines])

    caption = f"Exact, over {whole(odds.total)} outcomes"
    if answer.chance:
        caption += f" · {question}: {answer.chance.percent}"
    y = Axis("Probability", 0, min(1.12 * top, 1.04), "percent")
    title = "Odds of " + " and ".join(str(dice) for dice, _ in everyone)
    return Figure(title, bin_axis("Total", bins), y, layers, caption, readout)
