"""Real questions in plain words, each with the notation that answers it."""

from typing import NamedTuple

from dicegui.features.odds.questions import Ask


class Example(NamedTuple):
    """A question in words, with the rolls and the entries in the form that answer it."""

    title: str
    rolls: tuple[str, ...]
    ask: Ask = Ask.AT_LEAST
    #: What goes in the question's fields.
    numbers: tuple[str, ...] = ()


_CRITICAL = "a = d20; if a = 20 then 2d8+3 else if a+5 >= 15 then d8+3 else 0"
_MOVE = 'r = 2d6+1; if r >= 10 then "hit" else if r >= 7 then "partial" else "miss"'
_BLOT = "a = d6; b = d6; a = 6 or b = 6 or a+b = 6 or (a = 2 and b = 2)"
EXAMPLES = {
    "Board games": [
        Example("Catan: a 6 or an 8", ("2d6",), Ask.EXACTLY, ("6, 8",)),
        Example("Craps: 7 or 11 on the first roll", ("2d6 in {7,11}",)),
        Example("Monopoly: doubles within three tries", ("repeat(3, d6 = d6) >= 1",)),
        Example("Yahtzee: five alike in one roll", ("5d6",), Ask.ALL_ALIKE),
        Example("Yahtzee: a full house", ("p = 5d6; alike(p) = 3 and different(p) = 2",)),
        Example("Yahtzee: a small straight", ("straight(5d6) >= 4",)),
        Example("Risk: the best of three dice beats one defender", ("3d6kh1 > d6",)),
        Example("Armies that three Risk dice take from two", ("wins(3d6, 2d6)",), numbers=("1",)),
        Example("Backgammon: hit a blot six away", (_BLOT,)),
    ],
    "Role-playing and war games": [
        Example(
            "Reach 15 normally, with advantage and with disadvantage",
            ("d20+5", "2d20kh1+5", "2d20kl1+5"),
            numbers=("15",),
        ),
        Example(
            "Two attacks over armour 10 to 20",
            ("2d20kh1+5 >= ac for ac in 10..20 # Advantage", "d20+8 >= ac # Bonus"),
        ),
        Example("A hit, a partial hit or a miss", (_MOVE,)),
        Example("Damage from an attack that can be critical", (_CRITICAL,), numbers=("10",)),
        Example(
            "Damage from three attacks", ("repeat(3, (d20+4 >= 16) * (2d6+2))",), numbers=("20",)
        ),
        Example(
            "A fireball, halved on a save",
            ("f = 8d6; if d20+2 >= 15 then f/2 else f",),
            numbers=("25",),
        ),
        Example("An 18 among six ability scores", ("repeat(6, 4d6kh3)kh1",), Ask.EXACTLY, ("18",)),
        Example("Three successes when tens roll again", ("5d10!cs>=8",), numbers=("3",)),
        Example("A trait die with a wild die", ("{d8!, d6!}kh1",), numbers=("4",)),
        Example(
            "Twenty shots that hit, wound and are not saved",
            ("((20d6cs>=3)d6cs>=4)d6cs<5",),
            numbers=("5",),
        ),
    ],
    "Classroom": [
        Example(
            "De Méré: a six in 4 throws, or a double six in 24?",
            ("repeat(4, d6 = 6) >= 1", "repeat(24, 2d6 = 12) >= 1"),
        ),
        Example(
            "Galileo: which is likelier with three dice, 9 or 10?", ("(3d6) = 9", "(3d6) = 10")
        ),
        Example(
            "Sicherman dice beside ordinary ones",
            ("d{1,2,2,3,3,4} + d{1,3,4,5,6,8}", "2d6"),
            Ask.EXACTLY,
            ("7",),
        ),
        Example("Efron's dice: does A beat B?", ("d{4,4,4,4,0,0} > d{3:6}",)),
        Example("Two dice whose six is twice as likely", ("2d{1..5,6:2}", "2d6"), numbers=("10",)),
        Example(
            "A six, given that the two dice differ",
            ("a = d6; b = d6; a = 6 or b = 6 given a <> b",),
        ),
        Example("Heads in ten tosses", ('10d{heads,tails}cs="heads"',), numbers=("7",)),
        Example("The difference of two dice", ("abs(d6-d6)",), Ask.EXACTLY, ("1",)),
        Example("A shared birthday among 23 people", ("23d365",), Ask.DOUBLES),
    ],
}
