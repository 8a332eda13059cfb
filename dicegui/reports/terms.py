"""The words of statistics, each explained once for every menu, heading and chart."""

import re

TERMS = {
    "95% range": "At any one look, chance puts a count in this range about 19 times in 20.",
    "Box plot": "The box holds the middle half of the games. Dots are games far from the rest.",
    "Cumulative": "The share of games with this result or a lower one.",
    "df": "Degrees of freedom: one fewer than the number of results that are compared.",
    "Difference": "Actual minus expected. From 10% to 12% is 2 percentage points.",
    "Exact": "Worked out from the rules, with no dice rolled.",
    "Expected": "What fair dice give on average, in the long run.",
    "Favorable outcomes": "The ways for the dice to fall that answer the question with yes.",
    "Folded": "The upper half is turned down, so the peak is the median and both tails show.",
    "Half-life": "The number of turns after which half of the dice are left.",
    "log scale": "Each equal step along the axis is ten times as many rolls.",
    "Mean": "The average: all the results added up, and divided by how many there are.",
    "Median": "The middle result, when all are put in order.",
    "Mode": "The commonest result.",
    "Normal": "The bell-shaped curve that the means of large samples follow.",
    "Odds against": "The ways to lose, beside the ways to win.",
    "One roll": "The share of the single rolls that move it.",
    "p": "How often fair dice stray this far, at one look that was planned beforehand.",
    "Probability": "The chance: how often it happens in the long run.",
    "SD": "The standard deviation: how far results typically lie from the mean.",
    "Seed": "A whole number that fixes the dice, so that a run can be repeated.",
    "Session": "What you have rolled since you opened the window or began a new session.",
    "Simulated": "From dice that the computer has rolled.",
    "Standard deviation": "How far results typically lie from the mean.",
    "Total outcomes": "All the equally likely ways for the dice to fall.",
    "Ways": "How many of the equally likely ways for the dice to fall give it.",
    "χ²": "Chi-squared sums up how far all the counts are from those expected.",
}
_BY_CASE = {term.casefold(): term for term in TERMS}
_ANY = re.compile(rf"(?i)(?<!\w)({'|'.join(map(re.escape, TERMS))})(?!\w)")


def explained(*texts: str) -> str:
    """A line for each term that these texts use."""
    words = " ".join(" ".join(texts).replace("&", "").split())
    terms = dict.fromkeys(_BY_CASE[each.casefold()] for each in _ANY.findall(words))
    return "\n".join(f"{term}: {TERMS[term]}" for term in terms)
