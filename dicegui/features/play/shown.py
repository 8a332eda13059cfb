"""The tables, charts and sentences of a game's screen."""

from collections import Counter
from dataclasses import replace

from dicegui.features.play.figures import Scene, number_figures, share_figure
from dicegui.features.play.game import DEFAULT_GAMES, Measure, Run, run_names
from dicegui.features.play.model import KEPT_COLORS, PlayModel
from dicegui.features.play.tables import (
    CONVENTIONS,
    Exact,
    both_tails,
    frequency_table,
    guess_line,
    mean_differences,
    summary_table,
)
from dicegui.reports.figure import Figure
from dicegui.reports.series import Series
from dicegui.reports.table import Table, stamped
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted, fixed, listed
from dicegui.stats.tally import Tally


class Shown:
    """Reads the model afresh each time. While the answers are hidden, nothing gives one away."""

    def __init__(self, model: PlayModel) -> None:
        self._model = model

    @property
    def run(self) -> Run | None:
        """The latest run, if it may be seen."""
        return None if self._model.hidden else self._model.sample

    @property
    def exact(self) -> Distribution | None:
        """The exact answer, if there is one and it may be seen."""
        return None if self._model.hidden else self._model.exact

    @property
    def _kept(self) -> list[Run]:
        return [] if self._model.hidden or self._model.problem else self._model.kept

    def series(self) -> list[Series]:
        """This run, and then each kept one."""
        run, kept = self.run, self._kept
        tally, title = (run.tally, run.stamp) if run else (Tally(), "")
        if not kept:
            return [Series("Simulated", tally, title=title)]
        # Its name must not change while it runs.
        now = [replace(run, tally=Tally([0], [run.planned]))] if run else []
        names = run_names([*now, *kept])
        first = Series(names.pop(0) if run else "Next run", tally, title=title)
        both = zip(names, kept, KEPT_COLORS, strict=False)
        return [first, *(Series(name, each.tally, color, each.stamp) for name, each, color in both)]

    def _exacts(self) -> list[Exact | None]:
        """One for each of `series`."""
        solved = {} if self._model.hidden else self._model.solved
        all_rules = [self._model.rules, *(run.rules for run in self._kept)]
        return [Exact(each, odds) if (odds := solved.get(each)) else None for each in all_rules]

    def _measure(self) -> Measure:
        """With the words of the kept runs too."""
        measure, labels = self._model.measure, dict[int, str]()
        for each in (measure, *(run.rules.measure for run in self._kept)):
            labels |= each.labels
        return replace(measure, labels=dict(sorted(labels.items())))

    def summary(self, brief: bool = False) -> Table:
        """The table for this run, the exact answer and the kept runs."""
        series = self.series()
        beside = ", beside " + "; ".join(each.name for each in series[1:]) if series[1:] else ""
        title = f"Summary of the {self._tag()}{beside}"
        return summary_table(title, self._measure(), series, self._exacts(), brief)

    def frequencies(self) -> Table | None:
        """How many games had each result, in this run and the kept ones. None before a run."""
        return frequency_table(self.run, self.exact, self.series()[1:]) if self.run else None

    def figures(self) -> list[Figure]:
        """Every chart, the most wanted first. There are none while the answers are hidden."""
        model, sample, (run, *kept) = self._model, self.run, self.series()
        if model.hidden or not model.playing.match:
            return []
        scene = Scene(
            self._measure(),
            self.exact,
            run,
            kept,
            sample.planned if sample else self._kept[-1].planned if kept else DEFAULT_GAMES,
            model.running,
            model.bar_width,
            model.marked,
            model.guess if sample else None,
            model.playing.record.results,
        )
        figures = []
        if scene.known and scene.measure.labels:
            figures = [share_figure(scene)]
        elif scene.known:
            figures = number_figures(scene, lambda x: self.tails(self.result_at(x)))
        caption = run.title or f"Exact, {model.rules.name}"
        all_runs = "; ".join([caption, *(each.title for each in kept)])
        figures = [replace(each, caption=all_runs) for each in figures]
        # A game's own charts may need what solving it has worked out.
        is_solved = model.rules in model.solved
        before, after = model.rules.figures(sample, model.playing.match) if is_solved else ([], [])
        return [
            replace(each, tag=self._tag(), caption=each.caption or caption)
            for each in (*before, *figures, *after)
        ]

    def result_at(self, x: float) -> int:
        """The result to ask about for a place on a chart."""
        return max(round(x), 1) if self._model.measure.unit else round(x)

    def game_tables(self) -> dict[str, Table]:
        """Each game that can be opened, by its name."""
        model, tables = self._model, {}
        if self.run:
            for name, table in model.rules.longest_games(self.run).items():
                titled = replace(table, title=f"{name} game of the {self._tag()}")
                tables[name] = stamped(titled, "Run", self.run.stamp)
        if (match := model.playing.match) and match.throws:
            tables["Your"] = match.table(f"Your {model.rules.name}")
        return tables

    def tails(self, result: int) -> str:
        """Two lines: the chances of at most, and at least, this result."""
        if not (self.exact or self.run):
            return "Hidden until you press Run.\n"
        tally = self.run.tally if self.run else None
        return both_tails(result, self._model.measure, tally, self.exact)

    def caption(self) -> str:
        """The words on the board. A finished game is ranked among all games."""
        playing, measure = self._model.playing, self._model.measure
        if not (match := playing.match) or playing.refusal:
            return playing.refusal or "Mend the rules to play"
        if match.result is None or not (self.exact and measure.unit):
            return match.caption
        slower = self.exact.chance(low=match.result + 1).percent_to(0)
        return f"{match.caption}: faster than {slower} of games"

    def standing(self) -> str:
        """The line under the caption: a look back at the game, or else the wins and the best."""
        playing, measure = self._model.playing, self._model.measure
        if not (match := playing.match):
            return ""
        record, parts = playing.record, []
        if len(match.players) > 1 or any(player.name in record.wins for player in match.players):
            wins = (f"{each.name} {record.wins.get(each.name, 0)}" for each in match.players)
            parts.append(f"Wins: {', '.join(wins)}")
        elif measure.labels and not measure.per_roll and record.results:
            seen = Counter(record.results)
            parts.append(
                "Your games: " + ", ".join(f"{measure.text(r)} {seen[r]}" for r in measure.labels)
            )
        if measure.unit and record.lowest is not None:
            parts.append(f"Best: {measure.text(record.lowest)}")
        return match.outlook.review or " · ".join(parts)

    def guess_result(self) -> str:
        """How close the guess was, once its run is over."""
        model = self._model
        if model.running or model.guess is None or not self.run:
            return ""
        return guess_line(model.guess, model.measure, self.exact or self.run.tally)

    def status(self) -> str:
        """What to do next, or how the guess did and which run is shown."""
        model = self._model
        if model.problem:
            return ""
        if model.needs_guess:
            word = model.measure.labels.get(model.measure.guessed)
            whose = model.measure.guessed_as or f"“{word}”"
            what = f"the percentage for {whose}" if word else "the average"
            return f"Guess {what}, then press Run."
        limit = ""
        if model.chosen != model.rules:
            limit = "Your new rules wait for the next run or game."
        elif model.rules in model.solved and not model.exact:
            limit = "This game has too many states for an exact answer."
        if not self.run:
            kept = "Kept. Change the rules, then press Run."
            return kept if self._kept else f"{limit} Press Run to play the games.".lstrip()
        return " ".join(filter(None, [self.guess_result(), self._lesson(), limit, self.run.stamp]))

    def _lesson(self) -> str:
        return self._model.rules.lesson(self.exact) if self.exact else ""

    def headline(self) -> str:
        """One line for an audience: how the guess did, or the run beside the exact answer."""
        measure, run, exact = self._model.measure, self.run, self.exact
        if not run:
            return f"{measure.question} {self.status()}"
        if measure.labels:
            shares = (
                each and each.chance(measure.guessed, measure.guessed).percent
                for each in (run.tally, exact)
            )
            found, truth = shares
            found = f"{measure.labels[measure.guessed]} in {found}"
        else:
            unit = f" {measure.unit}s" if measure.unit else ""
            found, truth = f"{fixed(run.tally.mean)}{unit} on average", exact and fixed(exact.mean)
        words = f"{counted(run.done, 'game')}: {found}" + (f" (exact {truth})" if truth else "")
        return self.guess_result() or words

    def notes(self) -> list[str]:
        """For a report: every run with its rules, what was asked, and the games by hand."""
        model, measure = self._model, self._model.measure
        notes = [] if self.run else [model.rules.explained]
        notes += [
            f"{series.name}: {series.title}. {run.rules.explained}"
            for series, run in zip(self.series(), [self.run, *self._kept], strict=True)
            if run
        ]
        notes += [self.guess_result(), self._lesson()]
        if own := model.playing.record.results[-20:]:
            notes.append(f"Played by hand: {listed(map(measure.text, own))}.")
        if not measure.labels:
            notes += mean_differences(measure.unit, self.series(), self._exacts())
            notes += ["" if model.marked is None else self.tails(model.marked), CONVENTIONS]
        return list(filter(None, notes))

    def _tag(self) -> str:
        return self._model.rules.name + (f", seed {self.run.seed}" if self.run else "")
