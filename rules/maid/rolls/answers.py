"""Answering a check, a contest or a seduction; settling a loss; calling it all off."""

from typing import Annotated

from pydantic import Field

from rules.actions import Odds, Params, Result, action
from rules.errors import Forbidden, Invalid, Refusal
from rules.fields import Mark, OwnCharacterId
from rules.maid.rolls.contests import Contest
from rules.maid.rolls.group_roll import Gathering, GatheringId, find_gathering
from rules.maid.rolls.lineup import Contender
from rules.maid.rolls.participants import Present
from rules.maid.rolls.power import Entrant, check_can_roll
from rules.maid.rolls.result import News, State, Step, Tally
from rules.maid.sheets.hidden_names import entry_name
from rules.maid.sheets.kinds import Inhabitant
from rules.people import Role
from rules.play import Play
from rules.text import _, listed


class AnswerContest(Entrant):
    character: OwnCharacterId = Field(title=_("Who"))
    contest: GatheringId = Field(title=_("Contest"))
    give_in: Annotated[bool, Mark.NOT_REQUESTED] = Field(False, title=_("Give in"))


def still_waiting(play: Play, record_id: str) -> Gathering:
    gathering = find_gathering(play, record_id)
    if gathering.state is not State.WAITING:
        raise Refusal(_("That is no longer waiting for answers."))
    gathering.rejoin(play)
    return gathering


def _fill_in(play: Play, params: AnswerContest) -> tuple[Gathering, Present]:
    sheet = play.own(Inhabitant, params.character)
    gathering = still_waiting(play, params.contest)
    part = gathering.part_of(sheet.id)
    if part is None or part.withdrawn:
        raise Refusal(_("{name} has no part in that.", name=sheet.name))
    if part.answered:
        raise Refusal(_("{name} has already answered.", name=sheet.name))
    gathering.keep_unseen(play, sheet)
    if params.give_in:
        if not gathering.may_withdraw(part):
            raise Refusal(_("{name} must roll, however willing.", name=sheet.name))
        part.withdrawn = True
    elif not part.backs:
        check_can_roll(sheet)
        part.roller = params.using(params.attribute) if params.attribute else None
    return gathering, Present(part, sheet)


@action("maid/answer", _("Answer"), rolls=True, button=_("Answer"))
def answer(play: Play, params: AnswerContest) -> Tally:
    """Fill in a roller that waits, or withdraw it. The last answer's result holds the outcome."""
    gathering, who = _fill_in(play, params)
    if params.give_in:
        tally = gathering.advance(play)
        tally.news = News(step=Step.WITHDRAW, who=Contender(name=entry_name(play, who.sheet)))
        return tally
    if not (who.part.roller or who.part.backs):
        raise Invalid(_("Pick an attribute."), field="attribute")
    gathering.accept(play, who)
    return gathering.advance(play, News(step=Step.ANSWER, who=who.declared(play)))


@answer.odds
def answer_odds(play: Play, params: AnswerContest) -> Odds:
    gathering, who = _fill_in(play, params)
    return Odds(chance=None) if params.give_in else gathering.odds(play, who)


class Settle(Params):
    contest: GatheringId = Field(title=_("Contest"))
    taker: OwnCharacterId = Field(title=_("Who takes the Stress"))
    give_in: bool = Field(False, title=_("Give in instead"))


class Settled(Result):
    contest: str
    state: State
    stress: int
    name: str = Field("", description="Who takes the Stress.")
    power: int | None = Field(None, description="The winner's, which is divided by `level`.")
    level: int | None = None
    modifiers: str = Field("", description="What was then added, by name.")
    giving_in: list[str] = []
    undecided: list[str] = Field([], description="Those on their side who have yet to agree.")

    def sentence(self) -> str:
        if self.undecided:
            said = _("{names} would give in, if {others} will too.")
        elif self.giving_in:
            said = _("{names} will do what the winner wants, and take no Stress.")
        elif self.level:
            said = _("{name} takes {stress} Stress ({power} ÷ {level}{modifiers}).")
        else:
            said = _("{name} takes {stress} Stress (all of it{modifiers}, with an attribute of 0).")
        names = {"names": listed(self.giving_in), "others": listed(self.undecided)}
        return said.format_map(dict(self) | names | {"modifiers": f" {self.modifiers}".rstrip()})


@action("maid/settle", _("Settle a lost contest"))
def settle(play: Play, params: Settle) -> Settled:
    """One member of a losing side takes all of its Stress, or the whole side gives in."""
    taker = play.own(Inhabitant, params.taker)
    contest = find_gathering(play, params.contest)
    if not contest.is_followed(play):
        raise Refusal(_("That was blind, so only the GM can settle it."))
    if not (isinstance(contest, Contest) and contest.state is State.ROLLED):
        raise Refusal(_("That has no loss to settle now."))
    contest.rejoin(play)
    contest.keep_unseen(play, taker)
    losers = [who for who in contest.present(play) if who.part.side in contest.unsettled]
    # Whoever bears a quarrel's Stress may be named in the loser's place.
    loser = next((w for w in losers if taker.id in (w.sheet.id, contest.stress_to)), None)
    if loser is None:
        raise Refusal(_("{name} is not on a side that has a loss to settle.", name=taker.name))

    if params.give_in:
        settled = _give_in(play, contest, loser.part.side)
    else:
        settled = _take_stress(
            play, contest, loser, play.find(Inhabitant, contest.stress_to) or taker
        )
    if not contest.has_loss_to_settle(play):
        settled.state = contest.state = State.SETTLED
    return settled


def _take_stress(play: Play, contest: Contest, loser: Present, bearer: Inhabitant) -> Settled:
    stress = contest.stress_for(loser)
    bearer.take_stress(play, stress)
    contest.unsettled.remove(loser.part.side)
    return Settled(
        contest=contest.id,
        state=contest.state,
        stress=stress,
        name=entry_name(play, bearer),
        power=contest.winning_power,
        level=loser.part.level,
        modifiers="" if contest.stress_to else loser.part.stress_working,
    )


def _give_in(play: Play, contest: Contest, side: int) -> Settled:
    members = contest.present(play, side)
    own = [who for who in members if who.sheet.may_edit(play.actor)]
    if not own:  # Bearing a side's Stress gives no say in its giving in.
        raise Forbidden(_("Only the losing side's players or the GM can give in."))
    undecided = [w for w in members if w not in own and not w.part.yields and w.sheet.player(play)]
    if undecided and all(who.part.yields for who in own):
        raise Refusal(_("You have already agreed to give in."))
    for who in own:
        who.part.yields = True
    if not undecided:
        contest.unsettled.remove(side)
    return Settled(
        contest=contest.id,
        state=contest.state,
        stress=0,
        giving_in=[entry_name(play, who.sheet) for who in (own if undecided else members)],
        undecided=[entry_name(play, who.sheet) for who in undecided],
    )


class ForContest(Params):
    contest: GatheringId = Field(title=_("Contest"))


def _not_over(play: Play, record_id: str) -> Gathering:
    gathering = find_gathering(play, record_id)
    if not gathering.waiting:
        raise Refusal(_("That is already over."))
    gathering.rejoin(play)
    return gathering


@action("maid/carry-on", _("Carry on with a contest"), role=Role.GM, button=_("Carry on"))
def carry_on(play: Play, params: ForContest) -> Tally:
    """Go on without someone who is deleted, dead or dismissed, as if she had withdrawn."""
    gathering = _not_over(play, params.contest)
    if gathering.state is State.WAITING:
        if tally := gathering.ends_early(play):
            return tally
        if not gathering.is_ready(play):
            awaited = gathering.awaited(play).in_words()
            raise Refusal(_("That still waits for {names}.", names=awaited))
        return gathering.advance(play, gathering.news(play, Step.CARRY_ON))
    assert isinstance(gathering, Contest)
    if gathering.has_loss_to_settle(play):
        raise Refusal(_("That still has a loss to settle."))
    gathering.state = State.SETTLED
    return gathering.tally(winner=gathering.winner)


@action("maid/cancel", _("Call off a contest"), role=Role.GM)
def cancel(play: Play, params: ForContest) -> Tally:
    """Stop waiting for answers, or for a loss to be settled."""
    gathering = _not_over(play, params.contest)
    return gathering.call_off(gathering.news(play, Step.CALL_OFF))
