"""One combatant's round so far, and what the rules still let it do."""

from functools import cached_property

from rules.d20.battle.state.deeds import Deed, Do, slotted
from rules.d20.battle.state.roster import Roster
from rules.d20.battle.state.stances import Footing
from rules.d20.sheet.afflictions import ALLURED_MOVES, SAVEABLE, Affliction, Ailment
from rules.d20.sheet.fighter import Fighter
from rules.d20.sheet.gear import Item, Slot, carried, change_hands, named
from rules.d20.sheet.library_afflictions import AfflictionEntry
from rules.errors import Forbidden, Refusal
from rules.text import _

COUNT_AT_ONCE = (Do.MOVE, Do.DRAG, Do.EQUIP)


class Turn:
    def __init__(self, roster: Roster, sheet: Fighter) -> None:
        self.roster, self.sheet, self.battle = roster, sheet, roster.battle
        self.start = roster[sheet.id]
        self.deeds = self.battle.declared_by(sheet.id)
        self.slots = slotted(self.deeds)
        self.footing = Footing.of(self.start)
        for deed in self.deeds:
            self.footing.take(deed, self.battle)

    def refusal(self, message: str, **values: object) -> Refusal:
        return Refusal(message.format(name=self.sheet.name, **values))

    def done(self, do: Do) -> list[Deed]:
        return [deed for deed in self.deeds if deed.do is do]

    @cached_property
    def gear(self) -> list[Item]:
        """Its items, after its own changes of gear. The sheet changes at the round's end."""
        items = [item.model_copy() for item in carried(self.sheet.items)]
        for deed in self.done(Do.EQUIP):
            lying = [each.item for each in self.roster.ground if each.item.name in deed.items]
            items += [item.model_copy() for item in lying if not named(items, item.name)]
            change_hands(items, [item for name in deed.items if (item := named(items, name))])
        return items

    @property
    def underfoot(self) -> list[Item]:
        return [each.item for each in self.roster.ground if each.area == self.footing.area]

    @property
    def allies(self) -> list[Fighter]:
        return [each for each in self.roster.known if self.roster.allied(self.sheet.id, each.id)]

    @property
    def yet_to_act(self) -> bool:
        """Until it has used its major action, or has passed, or has none to use."""
        if self.sidelined or self.sheet.has(Ailment.SLEEP) or self.done(Do.PASS):
            return False
        if not self.slots:
            return True
        return not (Slot.MAJOR in self.slots or self.sheet.slowed or self._beside_caster)

    @property
    def seems_yet_to_act(self) -> bool:
        """`yet_to_act` for a reader who can't see its afflictions, so as not to give them away."""
        may_act = self.sheet.active and not self.battle.surprised(self.start)
        return may_act and not (self.done(Do.PASS) or Slot.MAJOR in self.slots)

    @property
    def sidelined(self) -> str:
        """Why it has no actions at all in this round."""
        sheet = self.sheet
        if not sheet.active:
            return _("{name} is {status}.", name=sheet.name, status=sheet.status.label.lower())
        if self.battle.surprised(self.start):
            return _("{name} was ambushed, and has no actions in the first round.", name=sheet.name)
        if sheet.has(Ailment.STUN):
            return _("{name} is stunned, and loses this round.", name=sheet.name)
        return sheet.cannot_act if sheet.helpless else ""

    def slot_for(self, cost: Slot) -> Slot:
        if self.sidelined:
            raise Refusal(self.sidelined)
        if cost is Slot.NONE:
            return cost
        if self.slots and (cause := self.sheet.slowed):
            raise self.refusal(_("With {cause}, {name} has one action a round."), cause=cause.label)
        if cost is Slot.MINOR and Slot.MINOR not in self.slots:
            return Slot.MINOR
        if len(self.slots) == 2:
            raise self.refusal(_("{name} has used both actions this round."))
        if Slot.MAJOR in self.slots:
            raise self.refusal(_("{name} has used this round's major action."))
        # One who has only just arrived may still try to resist.
        if self._beside_caster and (cost is Slot.MAJOR or not self.footing.steps):
            raise self.refusal(_("{name} is Allured, and spends the major action staring."))
        return Slot.MAJOR

    def check_may(self, do: Do) -> None:
        """Refuse what is out of the question, whatever its details."""
        self.slot_for(do.cost)
        if do in (Do.MOVE, Do.DRAG):
            self._check_may_move()
        holding = self.roster.holds_someone(self.sheet.id) and not self.footing.let_go
        if do in (Do.DRAG, Do.RELEASE) and not holding:
            raise self.refusal(_("{name} is grappling nobody."))
        if do is Do.HIDE and any(deed.attack for deed in self.deeds):
            raise self.refusal(_("{name} has attacked, and can't hide in the same round."))
        if do is Do.PASS and self.done(Do.PASS):
            raise self.refusal(_("{name} has already said so."))
        if do not in (Do.RELEASE, Do.PASS):
            self._check_allure(do)

    def _check_may_move(self) -> None:
        if cause := self.sheet.rooted:
            raise self.refusal(_("With {cause}, {name} can't move."), cause=cause.label)
        if self.footing.steps and (cause := self.sheet.plodding):
            raise self.refusal(
                _("With {cause}, {name} covers one area a round."), cause=cause.label
            )
        if self.done(Do.COVER):
            raise self.refusal(_("{name} has taken cover, and stays put this round."))
        if not self.battle.neighbours(self.footing.area):
            raise Refusal(_("No other area is next to this one."))

    def check_may_enter(self, area: str) -> None:
        here = self.footing.area
        if area == here:
            raise self.refusal(_("{name} is already there."))
        if area not in self.battle.neighbours(here):
            raise Refusal(_("{area} is not next to {here}.", area=area, here=here))
        for fright in self.sheet.held(Ailment.FRIGHTENED):
            source = self.roster.source_of(self.sheet, fright)
            if source and self.roster[source.id].hiding is None and self._nears(area, source) > 0:
                message = _("{name} is Frightened, and can't move closer to {source}.")
                raise self.refusal(message, source=source.name)
        caster = self._caster
        if caster and self._nears(area, caster) < (1 if self._moves_owed else 0):
            message = _("{name} is Allured, and can move only toward {caster}.")
            raise self.refusal(message, caster=caster.name)

    def _nears(self, area: str, other: Fighter) -> int:
        """How much closer a step to this area would bring it."""
        distances = self.battle.distances(self.roster[other.id].area)
        return distances.get(self.footing.area, 0) - distances.get(area, 0)

    def in_sight_of(self, sheet: Fighter, affliction: Affliction, area: str) -> bool:
        source = self.roster.source_of(sheet, affliction)
        return source is not None and self.roster[source.id].area == area

    # Allured.

    @cached_property
    def _caster(self) -> Fighter | None:
        allures = self.sheet.held(Ailment.ALLURED)
        return self.roster.source_of(self.sheet, allures[0]) if allures else None

    @property
    def _beside_caster(self) -> bool:
        return bool(self._caster and self.roster[self._caster.id].area == self.footing.area)

    @property
    def _moves_owed(self) -> int:
        if self._caster is None or self._beside_caster or self.sheet.rooted:
            return 0
        if self.footing.area not in self.battle.distances(self.roster[self._caster.id].area):
            return 0
        made = self.sheet.held(Ailment.ALLURED)[0].moves_to_caster + self.footing.steps
        return max(ALLURED_MOVES - made, 0)

    @property
    def may_only_resist(self) -> bool:
        """Whether its next action, unless it is a move, has to be a save against Allured."""
        return bool(self._moves_owed or (self._beside_caster and Slot.MINOR in self.slots))

    def _check_allure(self, do: Do) -> None:
        if self._caster is None:
            return
        caster = self._caster.name
        if self._beside_caster and do in (Do.MOVE, Do.DRAG):
            raise self.refusal(_("{name} is Allured, and stays with {caster}."), caster=caster)
        if self._moves_owed == ALLURED_MOVES and do is not Do.MOVE:
            message = _("{name} is Allured, and must first move toward {caster}.")
            raise self.refusal(message, caster=caster)
        if self.may_only_resist and do not in (Do.MOVE, Do.SAVE):
            message = _("{name} is Allured by {caster}, and can do nothing else but resist.")
            raise self.refusal(message, caster=caster)

    # What the actor may know and undo.

    def might_have(self, sheet: Fighter, *names: str) -> bool:
        """As far as the actor can tell."""
        return not sheet.numbers_seen_by(self.roster.play.actor) or sheet.has(*names)

    def might_save(self, sheet: Fighter) -> list[str]:
        """Against which afflictions."""
        play = self.roster.play
        if sheet.numbers_seen_by(play.actor):
            others = [each.name for each in sheet.afflictions if each.course and each.saveable]
        else:
            others = [each.name for each in play.visible(AfflictionEntry) if each.save]
        return [*(each for each in SAVEABLE if self.might_have(sheet, each)), *others]

    def check_may_withdraw(self, deed: Deed) -> None:
        is_gm = self.roster.play.actor.is_gm
        if deed.rolled and not is_gm:
            raise Forbidden(_("That declaration rolled dice, so only the GM can take it back."))
        later = [d for d in self.deeds if d.entry > deed.entry and d.do is not Do.PASS]
        if deed.do not in COUNT_AT_ONCE or not later:
            return
        if any(each.rolled for each in later) and not is_gm:
            raise Refusal(_("A later roll counts on this, so only the GM can take it back."))
        raise Refusal(_("A later action counts on this. Take that back first."))
