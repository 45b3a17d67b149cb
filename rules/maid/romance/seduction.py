"""Seduction. It is answered like a contest, but is not combat."""

from collections.abc import Callable, Iterator

from pydantic import Field, PrivateAttr

from rules.actions import Odds, Params, action
from rules.dice import Dice, Expression
from rules.errors import Invalid, Refusal
from rules.fields import CharacterId
from rules.log import Audience
from rules.maid.rolls.answers import still_waiting
from rules.maid.rolls.group_roll import Gathering, GatheringId
from rules.maid.rolls.lineup import Contender, Lineup, RollKind
from rules.maid.rolls.odds import GroupOdds
from rules.maid.rolls.participants import MOST_ROLLERS, Part, Present
from rules.maid.rolls.power import Attempt, Entrant, Roller, check_indoors
from rules.maid.rolls.result import News, State, Step, Tally
from rules.maid.romance.bonds import Affair, check_consent
from rules.maid.sheets.attributes import Attribute
from rules.maid.sheets.hidden_names import entry_name
from rules.maid.sheets.kinds import Butler, Inhabitant, Maid, Master, Servant
from rules.maid.sheets.settings import romance_is_on
from rules.play import Play
from rules.records import Answer, Prompt
from rules.text import _

SEDUCES_WITH = (Attribute.AFFECTION, Attribute.CUNNING)
SEDUCER, TARGET = 0, 1  # the sides


class Seduction(Gathering):
    stored_as = "seduction"
    noun = _("seduction")
    roll_kind = RollKind.SEDUCTION
    leaves_with = _("Stay out of it")

    seducer: CharacterId
    target: CharacterId
    approved: bool
    _typed_here: list[Part] = PrivateAttr([])  # by the request in hand

    def couple(self, play: Play) -> tuple[Inhabitant, Inhabitant] | None:
        """None once either has left, been hidden, or withdrawn from romance."""
        sheets = (who.sheet for who in self.present(play))
        present = {sheet.id: sheet for sheet in sheets if sheet.romance and not sheet.hidden}
        if romance_is_on(play) and {self.seducer, self.target} <= present.keys():
            return present[self.seducer], present[self.target]
        return None

    def break_off(self, character: str) -> None:
        if character in (self.seducer, self.target):
            self.state = State.CANCELLED

    def lineup(self, play: Play, show: Callable[[Present], Contender]) -> Lineup:
        """Only the couple's names, which are never hidden."""
        sides = [[Contender(name=sheet.name)] for sheet in self.couple(play) or ()]
        return Lineup(kind=self.roll_kind, sides=sides)

    def question(self, play: Play, who: Present) -> str:
        if who.part.backs:
            said = _("{what}. Will {name} back the attempt?")
        elif who.sheet.id == self.seducer:
            said = _("{what}. Pick an attribute to try with.")
        elif who.sheet.id == self.target:
            said = _("{what}. Pick an attribute to resist with.")
        else:
            said = _("{what}, and {name} can spoil the moment. Pick an attribute.")
        return said.format(what=self.as_known(play), name=who.sheet.name)

    def may_withdraw(self, part: Part) -> bool:
        return part.character != self.target

    def risks_stress(self, side: int) -> bool:
        return side == SEDUCER

    def prevails(self, play: Play, side: int) -> Callable[[int, int], bool]:
        return lambda own, rival: own > rival if side == SEDUCER else own >= rival

    def attempt(self, play: Play, who: Present, roller: Roller) -> Attempt:
        check_consent(play, who.sheet)
        attempt = super().attempt(play, who, roller)
        if who.sheet.id == self.seducer:
            if roller.boosts:
                raise Refusal(_("A seduction can't be boosted."))
            affair = Affair.known(play, self.seducer, self.target)
            backers = sum(each.part.backs for each in self.present(play))
            attempt.to_die += [(_("for earlier failures"), -affair.failures if affair else 0)]
            attempt.to_die += [(_("backing"), backers)]
            master = play.find(Master, self.target)
            attempt.best_of = 2 if master and master.favours(who.sheet) else 1
        return attempt

    def to_roll(self, play: Play, who: Present) -> list[str | Expression]:
        if not (who.part.backs and isinstance(who.sheet, Servant)):
            return super().to_roll(play, who)
        check_consent(play, who.sheet)
        who.sheet.check_can_spend(1)
        return ["1d6"]

    def accept(self, play: Play, who: Present) -> None:
        self.check_attribute(play, who)
        super().accept(play, who)
        self._typed_here.append(who.part)

    def check_attribute(self, play: Play, who: Present) -> None:
        roller = who.part.roller if who.sheet.id == self.seducer else None
        if roller and roller.attribute not in SEDUCES_WITH and not play.actor.is_gm:
            raise Refusal(_("Seducing takes Affection or Cunning, unless the GM fills it in."))

    def pay_to_back(self, play: Play, who: Present, dice: Dice) -> None:
        assert isinstance(who.sheet, Servant)
        who.sheet.pay_dice(play, 1, _("{name} pays", name=entry_name(play, who.sheet)), dice)

    def odds(self, play: Play, subject: Present) -> Odds:
        self.check_attribute(play, subject)
        odds = GroupOdds(play, self, subject).odds()
        if subject.sheet.id == self.seducer and (couple := self.couple(play)):
            if count := _impropriety(*couple):
                odds.notes.append(_("The attempt costs a butler {count}d6 Favor.", count=count))
            if _failure_costs_favor(*couple):
                odds.notes.append(_("Failing with the Master costs 2d6 Favor."))
        return odds

    def ends_early(self, play: Play) -> Tally | None:
        return None if self.couple(play) else self.call_off()

    def resolve(self, play: Play) -> Tally:
        couple = self.couple(play)
        assert couple is not None
        seducer, target = couple
        sides = self.throw_all(play)
        powers = [sum(throw.power for throw in side) for side in sides]
        success = powers[SEDUCER] > powers[TARGET]
        self.state = State.SETTLED

        if count := _impropriety(seducer, target):
            self._lose_favor(play, seducer, count, _("The impropriety costs {name} {lost} Favor."))
        if success:
            target.seduced_by = list(dict.fromkeys([*target.seduced_by, seducer.id]))
        else:
            self._fail(play, seducer, target, powers)
        names = [entry_name(play, sheet) for sheet in couple]
        return self.tally(success=success, powers=powers, sides=sides, couple=names)

    def _fail(self, play: Play, seducer: Inhabitant, target: Inhabitant, powers: list[int]) -> None:
        Affair.of(play, seducer.id, target.id).failures += 1
        if (part := self.part_of(seducer.id)) and powers[SEDUCER] < powers[TARGET]:
            stress = part.stress_from(powers[TARGET])
            seducer.remark(play, _("{name} takes {stress} Stress."), stress=stress)
            seducer.take_stress(play, stress)
        if _failure_costs_favor(seducer, target):
            self._lose_favor(play, seducer, 2, _("The failure costs {name} {lost} Favor."))

    def _lose_favor(self, play: Play, sheet: Inhabitant, count: int, said: str) -> None:
        assert isinstance(sheet, Servant)
        dice = play.dice if self._losses_are_typed(play) else play.dice.showing(None)
        roll = dice.roll(f"{count}d6", _("Favor lost"))
        sheet.remark(play, said, lost=roll.total)
        sheet.change_favor(play, -roll.total)

    def _losses_are_typed(self, play: Play) -> bool:
        """Whoever types only some rollers' dice can't know the outcome, so may leave these out."""
        for_rollers = sum(len(part.faces or ()) for part in self._typed_here)
        spare = len(play.dice.typed or ()) > for_rollers
        return spare or len(self._typed_here) == len(self.present(play))

    def awaits_approval(self) -> bool:
        return not self.approved

    def answer(self, play: Play, *, yes: bool) -> Tally:
        self.rejoin(play)
        if not yes:
            return self.call_off()
        self.approved = True
        return self.advance(play, self.news(play, Step.CARRY_ON))

    def asks(self, play: Play) -> Iterator[Prompt]:
        if not self.couple(play):
            return
        if not self.approved:
            backing = [who.sheet.name for who in self.present(play) if who.part.backs]
            said = _("{what}. Backed by: {names}.") if backing else _("{what}.")
            text = said.format(what=self.as_known(play), names=", ".join(backing))
            yield self.approval_prompt(text)
        yield from super().asks(play)
        if play.find(Master, self.target) and self.audience is Audience.EVERYONE:
            yield from self._offers_to_disrupt(play)

    def _offers_to_disrupt(self, play: Play) -> Iterator[Prompt]:
        for sheet in play.all(Servant):
            own = sheet.player(play) == play.actor.id and not sheet.hidden
            if own and sheet.romance and sheet.in_play and not self.part_of(sheet.id):
                given = {"character": sheet.id} | self.which
                step_in = Answer(
                    label=_("Step in"), action="maid/disrupt", params=given, complete=False
                )
                text = _("{what}. If {name} is there too, there is time to spoil the moment.")
                prompt = self.prompt(
                    text.format(what=self.as_known(play), name=sheet.name), sheet, [step_in]
                )
                yield prompt.model_copy(update={"optional": True})


def _impropriety(seducer: Inhabitant, target: Inhabitant) -> int:
    """The d6 of Favor that a butler loses just for trying."""
    if not isinstance(seducer, Butler):
        return 0
    return 4 if isinstance(target, Master) else 2 if isinstance(target, Maid) else 0


def _failure_costs_favor(seducer: Inhabitant, target: Inhabitant) -> bool:
    return isinstance(seducer, Servant) and isinstance(target, Master)


class Seduce(Params):
    seducer: Entrant = Field(title=_("The seducer"))
    target: Entrant = Field(title=_("The target"))
    disruptors: list[Entrant] = Field([], max_length=MOST_ROLLERS, title=_("Disruptors"))
    backers: list[CharacterId] = Field(
        [], max_length=MOST_ROLLERS, title=_("Backers"), description=_("+1 for 1d6 Favor each.")
    )


def _gather(play: Play, params: Seduce) -> Seduction:
    seducer = play.own(Inhabitant, params.seducer.character)
    target = play.get(Inhabitant, params.target.character)
    check_consent(play, seducer, target)
    check_indoors(play)
    if play.audience is Audience.BLIND:
        raise Refusal(_("The sheets show how it went, so this can't be blind."), field="audience")
    if play.asked_for_secrecy:
        play.explain(_("If it succeeds, everyone will see the bond on the two sheets."))
    names = {"name": seducer.name, "other": target.name}
    if seducer is target:
        raise Invalid(_("A seduction takes two."))
    if target.is_seduced_by(play, seducer):
        raise Refusal(_("{name} has already won {other}'s heart.", **names))
    if any((s.seducer, s.target) == (seducer.id, target.id) for s in play.waiting(Seduction)):
        raise Refusal(_("{name} is already trying to win {other}'s heart.", **names))
    if (params.backers or params.disruptors) and not isinstance(target, Master):
        raise Refusal(_("Others can back or disrupt only an attempt on the Master."))

    seduction = Seduction(
        entry=play.seq, seducer=seducer.id, target=target.id, approved=play.actor.is_gm
    )
    for backer in params.backers:
        part, sheet = seduction.enter(
            play, Entrant(character=play.get(Servant, backer).id), SEDUCER
        )
        part.backs, part.answered = True, sheet.may_edit(play.actor)
    seduction.enter(play, params.seducer, SEDUCER)
    for entrant in (params.target, *params.disruptors):
        seduction.enter(play, entrant, TARGET)
    for who in seduction.present(play):
        _check_may_take_part(play, who.sheet)
    return seduction


def _check_may_take_part(play: Play, sheet: Inhabitant) -> None:
    check_consent(play, sheet)
    if sheet.hidden:
        raise Refusal(_("{name} is hidden, and romance is played in the open.", name=sheet.name))


@action("maid/seduce", _("Try to win a heart"), rolls=True, button=_("Try"))
def seduce(play: Play, params: Seduce) -> Tally:
    """It waits for the others' answers and, unless the GM began it, for the GM's yes."""
    seduction = play.add(_gather(play, params))
    seduction.begin(play)
    return seduction.announce(play)


@seduce.odds
def seduce_odds(play: Play, params: Seduce) -> Odds:
    seduction = _gather(play, params)
    seducer = next(who for who in seduction.present(play) if who.sheet.id == seduction.seducer)
    return seduction.odds(play, seducer)


class Disrupt(Roller):
    contest: GatheringId = Field(title=_("Seduction"))


def _step_in(play: Play, params: Disrupt) -> tuple[Seduction, Present]:
    sheet = play.own(Inhabitant, params.character)
    seduction = still_waiting(play, params.contest)
    if not (isinstance(seduction, Seduction) and play.find(Master, seduction.target)):
        raise Refusal(_("Others can back or disrupt only an attempt on the Master."))
    _check_may_take_part(play, sheet)
    return seduction, seduction.enter(play, params, TARGET)


@action("maid/disrupt", _("Spoil the moment"), rolls=True, button=_("Step in"))
def disrupt(play: Play, params: Disrupt) -> Tally:
    """Add this character's power to the Master's, against a seduction that is still waiting."""
    seduction, who = _step_in(play, params)
    seduction.accept(play, who)
    return seduction.advance(play, News(step=Step.STEP_IN, who=who.declared(play)))


@disrupt.odds
def disrupt_odds(play: Play, params: Disrupt) -> Odds:
    seduction, who = _step_in(play, params)
    return seduction.odds(play, who)
