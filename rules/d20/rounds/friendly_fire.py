"""Step 4: a miss may hit an ally."""

from rules.d20.battle.stances import Stances
from rules.d20.rounds.blow import Blow
from rules.d20.rounds.reckoning import Reckoning, wound
from rules.text import _

FRIENDLY_FIRE = 2  # or less, on a d6


def go_astray(books: Reckoning, stances: Stances, blow: Blow) -> None:
    roster, attacker = books.roster, blow.attacker
    captives = [
        captive
        for captive in roster.captives.get(blow.deed.targets[0], [])
        if roster.allied(attacker.id, captive.id)
    ]
    if not (captives or blow.attack.wild):
        return
    name = books.name(attacker)
    chance = books.roll(6, _("Friendly fire from {name}", name=name))
    if chance is None or chance > FRIENDLY_FIRE:
        return
    in_range = captives or [
        ally
        for ally in books.sheets.values()
        if ally.id in books.standing
        and roster.allied(attacker.id, ally.id)
        and stances.reaches(blow.deed, ally.id)
    ]
    if in_range and (victim := books.pick(in_range, _("Whom {name} hits", name=name))):
        wound(victim, 1)
        books.disturbed.add(victim.id)
        said = _("Friendly fire: {name} hits {victim}: −1 Hp.", name=name, victim=victim.name)
        books.tell(blow.deed, said, victim, felt=True, do="friendly-fire", hit=True, damage=1)
