"""Step 4: a miss may hit an ally."""

from rules.d20.battle.resolve.blow import Blow
from rules.d20.battle.resolve.round_state import RoundState
from rules.d20.battle.state.stances import Stances
from rules.d20.sheet.changes import wound
from rules.d20.sheet.fighter import Fighter
from rules.text import _

FRIENDLY_FIRE = 2  # or less, on a d6


def go_astray(books: RoundState, stances: Stances, blow: Blow) -> None:
    with books.rolling(in_secret=books.secret(blow.deed)):
        victim = _victim(books, stances, blow)
    if victim:
        books.disturbed.add(victim.id)
        damage = victim.rules.hit_damage
        said = _(
            "Friendly fire: {name} hits {victim}: {loss}.",
            name=books.name(blow.attacker),
            victim=victim.name,
            loss=wound(victim, damage),
        )
        books.tell(blow.deed, said, victim, felt=True, do="friendly-fire", hit=True, damage=damage)


def _victim(books: RoundState, stances: Stances, blow: Blow) -> Fighter | None:
    roster, attacker = books.roster, blow.attacker
    # The size of the die would count the hidden, so only one of their own can hit them.
    allies = [
        ally
        for ally in books.sheets.values()
        if roster.allied(attacker.id, ally.id) and (attacker.hidden or not ally.hidden)
    ]
    captives = [each for each in roster.captives.get(blow.deed.targets[0], []) if each in allies]
    if not (captives or blow.attack.wild):
        return None
    chance = books.roll(6, _("Friendly fire from {name}", name=attacker.name))
    if chance is None or chance > FRIENDLY_FIRE:
        return None
    in_range = captives or [
        ally for ally in allies if ally.id in books.standing and stances.reaches(blow.deed, ally.id)
    ]
    return books.pick(in_range, _("Whom {name} hits", name=attacker.name)) if in_range else None
