"""One attack on one target, and its line in the round's summary."""

from dataclasses import dataclass

from rules.d20.battle.resolve.round_state import Override, RoundState
from rules.d20.battle.state.deeds import Attack, Deed
from rules.d20.rolls.attempt import figures
from rules.d20.sheet.fighter import Fighter
from rules.text import _, listed, number


@dataclass(eq=False)
class Blow:
    deed: Deed
    attack: Attack
    attacker: Fighter
    target: Fighter
    ruling: Override
    shielded: Fighter | None = None  # whom a protector took it for
    total: int = 0
    needed: str = ""
    hit: bool | None = None  # None until it is judged, which a lost attack never is

    @property
    def rolled(self) -> int:
        """A spell that just works may roll nothing."""
        return self.deed.total or 0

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
    secret, name = books.secret(blow.deed), books.name(blow.attacker)
    bare = secret or blow.deed.against is None
    said = _wording(hit=bool(blow.hit), effects=bool(effects), bare=bare)
    if blow.deed.spell and not secret:
        name = _("{name}'s {spell}", name=name, spell=blow.deed.spell.name)
    books.tell(
        blow.deed,
        said.format(name=name, target=target, figures=_figures(blow), effects=listed(effects)),
        blow.target,
        felt=bool(blow.hit),
        ruling=blow.ruling,
        total=blow.total if blow.deed.rolled else None,
        hit=blow.hit,
        damage=damage,
    )


def _wording(*, hit: bool, effects: bool, bare: bool) -> str:
    """A secret attack is told without its figures, as is one that had nothing to beat."""
    if not hit:
        return _("{name} misses {target}.") if bare else _("{name} misses {target} ({figures}).")
    if not effects:
        return _("{name} hits {target}.") if bare else _("{name} hits {target} ({figures}).")
    if bare:
        return _("{name} hits {target}: {effects}.")
    return _("{name} hits {target} ({figures}): {effects}.")


def _figures(blow: Blow) -> str:
    lowered = blow.total != blow.rolled
    return figures(
        blow.total,
        blow.needed,
        blow.deed.natural,
        _("down from {total}", total=number(blow.rolled)) if lowered else "",
        _("quick") if blow.attack.quick else "",
    )
