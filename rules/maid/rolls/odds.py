"""The odds of a check, a contest or a seduction, with what is at stake and what a boost buys."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce

from rules.actions import Odds, OtherChance
from rules.dice import Distribution
from rules.errors import Invalid, Refusal
from rules.library.vocabulary import vocabulary_of
from rules.maid.rolls.group_roll import Gathering
from rules.maid.rolls.participants import Present
from rules.maid.rolls.power import Attempt, Entrant, Roller
from rules.maid.sheets.attributes import Attribute
from rules.maid.sheets.kinds import Butler, Maid, Master
from rules.people import Sight
from rules.play import Play
from rules.text import _

NOT_LOST = -1
MOST_OUTCOMES = 400  # over all sides, which are compared pair by pair


class GroupOdds:
    """How things look to `subject`. A check has no other side, and gives its `target` instead."""

    def __init__(
        self, play: Play, gathering: Gathering, subject: Present, target: int | None = None
    ) -> None:
        self.play, self.gathering, self.subject, self.target = play, gathering, subject, target
        self.side = subject.part.side
        everyone = [who for who in gathering.present(play) if not who.part.backs]
        self.rollers = [who for who in everyone if who.sheet.sight(play.actor) >= Sight.OPEN]
        self.secret = len(self.rollers) < len(everyone)
        self.undecided = [who for who in self.rollers if not who.part.roller]
        self.attempts = {
            who.sheet.id: gathering.attempt(play, who, who.part.roller)
            for who in self.rollers
            if who.part.roller
        }
        self.prevails = gathering.prevails(play, self.side)
        self._refuse_if_too_large()

    def _refuse_if_too_large(self) -> None:
        sides: dict[int, list[int]] = {}
        for part, sheet in self.rollers:
            attempt = self.attempts.get(sheet.id)
            level = attempt.level if attempt else max(level for _name, level in sheet.levels)
            sides.setdefault(part.side, []).append(level)
        outcomes = (min(6 ** len(levels), 5 * sum(levels) + 1) for levels in sides.values())
        if sum(outcomes) > MOST_OUTCOMES:
            raise Invalid(_("That has too many outcomes to work out exactly."))

    @property
    def known(self) -> bool:
        return not (self.secret or self.undecided)

    def odds(self) -> Odds:
        odds = Odds(chance=None, working=self._working(), notes=list(self._notes()))
        if self.secret:
            odds.notes.append(_("The odds would give away numbers that the GM hasn't revealed."))
        elif len(self.undecided) > 1:
            odds.notes.append(_("The odds depend on the attributes that the others pick."))
        elif self.undecided:
            odds.others = list(self._by_attribute(self.undecided[0]))
        else:
            odds.chance = self._chance(self.attempts)
            odds.others = [*self._tie(), *self._boosts()]
            if self.gathering.risks_stress(self.side):
                self._add_stakes(odds)
        return odds

    def own_power(self) -> Distribution:
        return self._powers(self.attempts)[0]

    def _powers(self, attempts: dict[str, Attempt]) -> tuple[Distribution, Distribution]:
        """The subject's side's power, and the best against it."""
        sides: dict[int, Distribution] = {}
        for part, sheet in self.rollers:
            so_far = sides.get(part.side, Distribution.certain(0))
            sides[part.side] = so_far + attempts[sheet.id].powers()
        own = sides.pop(self.side, Distribution.certain(0))
        floor = Distribution.certain(self.target or 0)
        return own, reduce(lambda best, side: best.combine(side, max), sides.values(), floor)

    def _chance(self, attempts: dict[str, Attempt]) -> Fraction:
        own, rival = self._powers(attempts)
        return own.combine(rival, self.prevails).chance(bool)

    def _supposing(self, who: Present, roller: Roller, label: str) -> Iterator[OtherChance]:
        with suppress(Refusal):  # What can't be done isn't offered.
            attempt = self.gathering.attempt(self.play, who, roller)
            chance = self._chance(self.attempts | {who.sheet.id: attempt})
            yield OtherChance(label=label, chance=chance)

    def _by_attribute(self, who: Present) -> Iterator[OtherChance]:
        for attribute in Attribute:
            words = (
                _("With {attribute}") if who == self.subject else _("If {name} uses {attribute}")
            )
            label = words.format(name=who.sheet.name, attribute=attribute.label)
            roller = Entrant(character=who.sheet.id).using(attribute)
            yield from self._supposing(who, roller, label)

    def _boosts(self) -> Iterator[OtherChance]:
        if roller := self.subject.part.roller:
            for field, label in (
                ("boost_die", _("With +1 to the die")),
                ("boost_attribute", _("With +1 to the attribute")),
            ):
                boosted = roller.model_copy(update={field: getattr(roller, field) + 1})
                yield from self._supposing(self.subject, boosted, label)

    def _tie(self) -> Iterator[OtherChance]:
        dice_decide = self.prevails(1, 0) and not self.prevails(0, 1)
        if self.target is None and dice_decide:
            own, rival = self._powers(self.attempts)
            yield OtherChance(label=_("A tie"), chance=own.combine(rival, int.__eq__).chance(bool))

    def _add_stakes(self, odds: Odds) -> None:
        own, rival = self._powers(self.attempts)
        hopeless = not self.prevails(1, 0)

        def blow(ours: int, theirs: int) -> int:
            lost = hopeless or (theirs > ours and not self.prevails(ours, theirs))
            return theirs if lost else NOT_LOST

        blows = own.combine(rival, blow)
        for part, sheet in self.rollers:
            if part.side == self.side:
                _add_stake(self.play, odds, self.attempts[sheet.id], blows)

    def _working(self) -> str:
        if len(self.rollers) == 1 and not self.secret:
            return "".join(attempt.working() for attempt in self.attempts.values())
        return "; ".join(f"{a.sheet.name}: {a.working()}" for a in self.attempts.values())

    def _notes(self) -> Iterator[str]:
        if attempt := self.attempts.get(self.subject.sheet.id):
            for name in attempt.roller.items:
                if not any(item.is_called(name) for item in attempt.items):
                    yield _("“{item}” adds nothing to this roll, so it is not used.", item=name)
            for power in attempt.paid_for:
                if price := power.price(vocabulary_of(self.play)):
                    yield _("“{power}” costs {price}.", power=power.name, price=price)


def _add_stake(play: Play, odds: Odds, attempt: Attempt, blows: Distribution) -> None:
    sheet = attempt.sheet
    taken = blows.map(lambda blow: blow if blow == NOT_LOST else attempt.stress(blow))
    amounts = sorted(set(taken.weights) - {NOT_LOST})
    if not amounts:
        return
    low, high = amounts[0], amounts[-1]
    amount = str(low) if low == high else _("{low} to {high}", low=low, high=high)
    said = _("Losing would give {name} {amount} Stress.")
    if eased := attempt.stress_working(play):
        said = _("Losing would give {name} {amount} Stress, with {modifiers}.")
    odds.notes.append(said.format(name=sheet.name, amount=amount, modifiers=eased))
    too_much = taken.chance(lambda stress: stress > 0 and sheet.stress + stress > sheet.spirit)
    if too_much and sheet.status == "active":
        if isinstance(sheet, Maid | Master):
            label = _("{name} explodes")
        else:
            label = _("{name} pays Favor") if isinstance(sheet, Butler) else _("{name} is out")
        odds.others.append(OtherChance(label=label.format(name=sheet.name), chance=too_much))
