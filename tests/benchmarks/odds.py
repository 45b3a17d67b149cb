"""How long exact odds take. Ratios are to icepool, in the same run."""

from statistics import median
from time import perf_counter

import icepool

from rules.dice import distribution
from rules.errors import Invalid
from rules.games import GAMES
from tests.rules.table import Table

ROUNDS = 15
EXPRESSIONS = {
    "2d6": lambda: 2 @ icepool.d(6),
    "4d6dl1": lambda: icepool.d(6).pool(4).highest(3).sum(),
    "10d6>=5": lambda: 10 @ (icepool.d(6) >= 5),
    "3d20kh+7": lambda: icepool.d(20).pool(3).highest(1).sum() + 7,
    "10d10kh3": lambda: icepool.d(10).pool(10).highest(3).sum(),
    "20d6": lambda: 20 @ icepool.d(6),
}
# The largest of each shape that is answered is found by counting up until one is refused.
SHAPES = [
    "{n}d100",
    "{n}d20",
    "{n}d20kh3",
    "{n}d6dl1",
    "{n}d20dl1",
    "d1000*d{n}",
    "{n}d666",
    "3d{n}kh",
]


def milliseconds(*works):
    """Each one's median, from interleaved rounds."""
    times = [[] for _work in works]
    for _round in range(ROUNDS):
        for work, taken in zip(works, times, strict=True):
            distribution.cache_clear()
            start = perf_counter()
            work()
            taken.append((perf_counter() - start) * 1000)
    return [median(taken) for taken in times]


def answer(expression):
    try:
        return [str(chance) for _value, chance in distribution(expression).outcomes()]
    except Invalid:
        return None


def largest_answered(shape):
    low, high = 1, 1001
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if answer(shape.format(n=middle)) else (low, middle)
    return shape.format(n=low)


def game_questions():
    maid, neko = Table(GAMES["maid"]), Table(GAMES["neko"])
    odile = maid.character("maid", attributes={"skill": 3}, uniform={"apron": "off"})
    noor = neko.character("hero", attributes={"yes": 5}, skills={"Magic": 5})
    return {
        "maid/check": lambda: maid.odds("maid/check", character=odile, attribute="skill", target=8),
        "neko/roll": lambda: neko.odds("neko/roll", character=noor, attribute="yes", skill="Magic"),
    }


def run():
    for expression, theirs in EXPRESSIONS.items():
        ours, peer = milliseconds(lambda: answer(expression), theirs)  # noqa: B023
        print(f"{expression:28}{ours:8.2f} ms {ours / peer:6.2f}× icepool")
    for name, question in game_questions().items():
        print(f"{name:28}{milliseconds(question)[0]:8.2f} ms")
    for expression in [*map(largest_answered, SHAPES), "200d1000"]:
        verdict = "largest answered" if answer(expression) else "refused"
        print(f"{expression:28}{milliseconds(lambda: answer(expression))[0]:8.2f} ms, {verdict}")  # noqa: B023
