"""The odds that a protector takes an attack, which it does only if that attack is the highest."""

from dataclasses import dataclass
from fractions import Fraction
from math import prod

from rules.d20.battle.state.deeds import Deed
from rules.d20.battle.state.stances import Stances
from rules.d20.rolls.attempt import Attempt, reaches
from rules.d20.sheet.fighter import Fighter, by_name
from rules.dice import distribution
from rules.dice.odds import Distribution


@dataclass
class Protection:
    protector: Fighter
    to_beat: list[Distribution]  # for each other attack on the ward, the total that outranks it

    @classmethod
    def against(cls, deed: Deed, stances: Stances) -> "Protection | None":
        if not deed.can_be_intercepted:
            return None
        ward, sheets = deed.targets[0], stances.roster.sheets
        protector = stances.protector_of(ward)
        if protector is None or protector.id == deed.character:
            return None
        rivals = [
            other
            for other in stances.deeds
            if other.can_be_intercepted
            and other.throw
            and other.targets == [ward]
            and other.character not in (deed.character, protector.id)
            and stances.reaches(other, ward)
        ]
        own_name = by_name(sheets[deed.character])
        to_beat = [
            _final_total(rival, stances)
            + Distribution.certain(int(by_name(sheets[rival.character]) < own_name))
            for rival in rivals
        ]
        return cls(protector, to_beat)

    def chance_to_hit(self, attempt: Attempt, *, on_ward: int, on_protector: int) -> Fraction:
        """Of hitting whichever of the two it falls on, given the total that each one needs."""
        chance = Fraction(0)
        for natural, likelihood in distribution(attempt.notation).outcomes():
            total = natural + attempt.bonus
            taken = prod((each.chance(total.__ge__) for each in self.to_beat), start=Fraction(1))
            chance += likelihood * taken * reaches(natural, total, on_protector)
            chance += likelihood * (1 - taken) * reaches(natural, total, on_ward)
        return chance


def _final_total(attack: Deed, stances: Stances) -> Distribution:
    """What a declared attack may come to, once its Team Ups are counted."""
    assert attack.throw is not None
    attempt = attack.throw.helped(stances.team_ups[attack.character])
    kept = attempt.landed(attack.throw.faces[: attempt.dice_count])
    missing = attempt.dice_count - len(kept.faces)
    if not missing:
        return Distribution.certain(kept.total)
    return distribution(f"{missing}d20kh1").map(lambda face: max(face, kept.natural) + kept.bonus)
