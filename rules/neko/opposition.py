"""Two rolls set against each other."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field, field_validator

from rules.actions import Params, Result, action
from rules.fields import Option, Options, Seq
from rules.neko.offer_and_consequence import player_sight, withdraw_offers
from rules.neko.past_rolls import PastRoll, past_roll
from rules.neko.pools import PoolRolled, roll
from rules.neko.sheets import Character
from rules.people import Role, Sight
from rules.play import Play
from rules.text import _

RECENT = 8


def _recent_rolls(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    for entry in reversed(play.store.entries(action=roll.name, last=RECENT)):
        if not entry.undone_by:
            rolled = PoolRolled.of(entry)
            yield Option(entry.seq, rolled.name, f"#{entry.seq}, {rolled.pool}")


class Oppose(Params):
    entries: list[Annotated[Seq, Options(_recent_rolls)]] = Field(
        min_length=2, max_length=2, title=_("Two rolls")
    )

    @field_validator("entries")
    @classmethod
    def _two_different(cls, entries: list[int]) -> list[int]:
        if entries[0] == entries[1]:
            raise ValueError(_("A roll can't be set against itself."))
        return entries


class Opposed(Result):
    winner: int | None
    entries: list[int]
    names: list[str]
    successes: list[int]

    def sentence(self) -> str:
        (one, other), (first, second) = self.names, self.successes
        scores = {"one": one, "first": first, "other": other, "second": second}
        if self.winner is None:
            return _("{one} {first} against {other} {second}: a tie.", **scores)
        name = self.names[self.entries.index(self.winner)]
        return _("{one} {first} against {other} {second}: {name} wins.", name=name, **scores)


@action("neko/oppose", _("Oppose two rolls"), role=Role.GM, button=_("Oppose"))
def oppose(play: Play, params: Oppose) -> Opposed:
    """More successes wins, and equal is a tie. Neither roll can turn desperate afterwards."""
    one, other = rolls = [past_roll(play, seq) for seq in params.entries]
    for each, rival in ((one, other), (other, one)):
        withdraw_offers(play, entry=each.seq)
        _tell_player(play, each, rival)
    best = max(rolls, key=lambda each: each.successes)
    return Opposed(
        winner=None if one.successes == other.successes else best.seq,
        entries=params.entries,
        names=[each.rolled.name for each in rolls],
        successes=[each.successes for each in rolls],
    )


def _tell_player(play: Play, own: PastRoll, rival: PastRoll) -> None:
    """If the entry is kept from her, she learns how a roll that she saw came off, and no more."""
    if not play.find(Character, own.rolled.character):
        return
    sheet = play.get(Character, own.rolled.character)
    if player_sight(play, sheet, own.entry) < Sight.OPEN:
        return
    if own.successes == rival.successes:
        said = _("{name}'s roll is opposed in secret. It is a tie.")
    elif own.successes > rival.successes:
        said = _("{name}'s roll is opposed in secret, and wins.")
    else:
        said = _("{name}'s roll is opposed in secret, and loses.")
    play.tell(sheet.owner, said.format(name=sheet.name))
