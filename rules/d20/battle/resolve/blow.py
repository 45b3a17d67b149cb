"""One attack on one target, and its line in the round's summary."""

from dataclasses import dataclass

from rules.d20.battle.resolve.round_state import Override, RoundState
from rules.d20.battle.state.deeds import Attack, Deed
from rules.d20.rolls.attempt import Throw, figures
from rules.d20.sheet.fighter import Fighter
from rules.text import _, listed, number


@dataclass(eq=False)
class Blow:
    deed: Deed
    attack: Attack
    throw: Throw
    attacker: Fighter
    target: Fighter
    ruling: Override
    shielded: Fighter | None = None  # whom a protector took it for
    total: int = 0
    needed: str = ""
    hit: bool | None = None  # None until it is judged, which a lost attack never is

    @property
    def taken_unseen(self) -> bool:
        """Whether a protector took it whom the players don't know of."""
        return self.shielded is not None and self.target.hidden

    @property
    def seen_target(self) -> Fighter:
        return self.shielded if self.shielded and self.target.hidden else self.target


def tell_blow(books: RoundState, blow: Blow, damage: int, effects: list[str]) -> None:
    if books.final and blow.taken_unseen:
        said = _("Someone unseen steps in, and takes {name}'s attack on {ward}.")
        said = said.format(name=books.name(blow.attacker), ward=blow.seen_target.name)
        books.tell(blow.deed, said, blow.seen_target, ruling=blow.ruling, hit=False)
        return
    target = blow.target.name
    if blow.shielded:
        ward = books.name(blow.shielded)
        target = _("{name}, who steps in for {ward}", name=target, ward=ward)
    said = _wording(hit=bool(blow.hit), effects=bool(effects), secret=books.secret(blow.deed))
    name = books.name(blow.attacker)
    books.tell(
        blow.deed,
        said.format(name=name, target=target, figures=_figures(blow), effects=listed(effects)),
        blow.target,
        felt=bool(blow.hit),
        ruling=blow.ruling,
        total=blow.total,
        hit=blow.hit,
        damage=damage,
    )


def _wording(*, hit: bool, effects: bool, secret: bool) -> str:
    """A secret attack is told without its figures."""
    if not hit:
        return _("{name} misses {target}.") if secret else _("{name} misses {target} ({figures}).")
    if not effects:
        return _("{name} hits {target}.") if secret else _("{name} hits {target} ({figures}).")
    if secret:
        return _("{name} hits {target}: {effects}.")
    return _("{name} hits {target} ({figures}): {effects}.")


def _figures(blow: Blow) -> str:
    lowered = blow.total != blow.throw.total
    return figures(
        blow.total,
        blow.needed,
        blow.throw.natural,
        _("down from {total}", total=number(blow.throw.total)) if lowered else "",
        _("quick") if blow.attack.quick else "",
    )
