"""dicegui check"""

from argparse import Namespace
from pathlib import Path

from dicegui.cli.output import option, print_csv, print_json, print_sections
from dicegui.errors import InputError
from dicegui.logs.lines import read_text
from dicegui.logs.reader import read_log
from dicegui.logs.shape import ChoiceNeededError
from dicegui.reports.series import Series
from dicegui.reports.table import as_terminal_text
from dicegui.reports.tally import tally_table
from dicegui.stats.distribution import Distribution
from dicegui.stats.fairness import Fairness, parse_real_sides


def run(arguments: Namespace) -> None:
    sides = option("sides", arguments.sides, parse_real_sides)
    try:
        log = read_log(read_text(Path(arguments.file)), sides, arguments.column)
    except ChoiceNeededError as error:
        raise InputError(f"{error} Give it with --column.") from None
    if log.problems:
        more = log.problem_count - 10
        raise InputError("\n".join(log.problems[:10]) + f"\n… and {more:,} more." * (more > 0))
    if not log.tally:
        raise InputError("There are no rolls in that.")
    evidence = Fairness(log.tally, sides)
    if arguments.json:
        print_json(
            rolls=log.tally.total,
            counts=dict(enumerate(evidence.counts, 1)),
            chi2=evidence.chi_square.statistic,
            df=evidence.chi_square.df,
            p=evidence.chi_square.p,
            log_likelihood_ratio=evidence.log_ratio,
            verdict=evidence.verdict,
            reason=evidence.reason,
            reading=log.description,
        )
        return
    table = tally_table(
        "", Distribution.fair_die(sides), [Series("Rolled", log.tally)], outcome="Face"
    )
    if arguments.csv:
        print_csv(table)
        return
    verdict = f"{evidence.headline}. {evidence.reason}"
    print_sections(log.description, as_terminal_text(table), evidence.figures, verdict)
