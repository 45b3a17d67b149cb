"""A move's chances for each value of a stat, so that its designer sees the game's curve."""

from fractions import Fraction
from typing import NamedTuple

from rules.custom.definition.checking import stats_for
from rules.custom.definition.fields import COUNTED, SheetField
from rules.custom.definition.moves import AskType, Move
from rules.custom.definition.ruleset import Ruleset
from rules.custom.moves.attempt import Attempt
from rules.custom.moves.chances import chances_of
from rules.custom.sheets import Character
from rules.dice.readings import Work
from rules.errors import Problem

MOST_LEVELS = 7


class Share(NamedTuple):
    label: str
    chance: Fraction
    start: str  # where its part of a bar begins, and how wide that is
    width: str
    tone: str


class Curve(NamedTuple):
    stat: str  # its label, if the move reads one
    rows: list[tuple[int | None, list[Share]]]
    why_not: str = ""

    @property
    def never(self) -> list[str]:
        """The outcomes with no chance in any row."""
        columns = zip(*(shares for _level, shares in self.rows), strict=True)
        return [each[0].label for each in columns if not any(share.chance for share in each)]


def curve_of(move: Move, ruleset: Ruleset, work: Work | None = None) -> Curve:
    blueprint, work = ruleset.blueprint, work or Work()
    asks = {
        ask.key: ask.default or stats_for(ask, blueprint)[0].key
        for ask in move.asks
        if ask.type is AskType.STAT
    }
    names = (asks.get(name.name, name.name) for each in move.deciding for name in each.references)
    fields = filter(None, (blueprint.fields.get(str(name)) for name in names))
    stat = next((each for each in fields if each.type in COUNTED), None)
    sheet, target = (Character(id=name, name=name) for name in ("roller", "target"))
    sheet.fit(ruleset)
    target.fit(ruleset)
    rows: list[tuple[int | None, list[Share]]] = []
    try:
        for level in _levels(stat, sheet) if stat else [None]:
            sheet.values |= {stat.key: level} if stat else {}
            attempt = Attempt.of(move, blueprint, sheet, asks, target)
            attempt.check_numbers()
            rows.append((level, _shares(move, chances_of(attempt, work))))
    except Problem as problem:
        return Curve(stat.label if stat else "", rows, problem.detail)
    return Curve(stat.label if stat else "", rows)


def _levels(stat: SheetField, sheet: Character) -> range:
    """All of them if they are few, and otherwise a spread."""
    start, least, most = (
        int(sheet.values[stat.key]),
        stat.least,
        sheet.limit_of(stat, sheet.figures()),
    )
    if stat.max is None or (stat.min is None and least):
        least = max(least, min(start - 2, most - MOST_LEVELS + 1))
        most = min(most, least + MOST_LEVELS - 1)
    return range(least, most + 1, -(-(most - least) // (MOST_LEVELS - 1)) or 1)


def _shares(move: Move, chances: dict[str, Fraction]) -> list[Share]:
    shares, so_far = [], Fraction(0)
    for outcome in move.outcomes:
        chance, alike = (
            chances[outcome.label],
            [o for o in move.outcomes if o.success == outcome.success],
        )
        tone = f"{'good' if outcome.success else 'bad'}-{alike.index(outcome) % 3}"
        shares.append(
            Share(outcome.label, chance, f"{float(so_far):.2%}", f"{float(chance):.2%}", tone)
        )
        so_far += chance
    return shares
