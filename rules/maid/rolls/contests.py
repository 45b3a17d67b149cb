"""Contests: any opposed action, from a duel to a bake-off."""

from collections.abc import Callable, Iterator
from typing import Annotated

from pydantic import Field

from rules.actions import Odds, Params, action
from rules.errors import Forbidden, Refusal
from rules.fields import CharacterId, Json
from rules.maid.rolls.group_roll import Gathering
from rules.maid.rolls.lineup import Contender, Lineup, RollKind
from rules.maid.rolls.odds import GroupOdds
from rules.maid.rolls.participants import MOST_ROLLERS, Present
from rules.maid.rolls.power import Entrant, check_indoors
from rules.maid.rolls.result import State, Tally, must_lose
from rules.maid.sheets.hidden_names import entry_name, known_name
from rules.maid.sheets.item import When
from rules.maid.sheets.kinds import Butler, Inhabitant, Maid, Master
from rules.maid.stress import stress_taken
from rules.play import Play
from rules.records import Answer, Prompt
from rules.text import _, listed

Side = Annotated[list[Entrant], Field(min_length=1, max_length=MOST_ROLLERS)]


class StartContest(Params):
    sides: list[Side] = Field(min_length=2, max_length=MOST_ROLLERS, title=_("Sides"))
    physical: bool = Field(False, title=_("Physical"), description=_("Some items help only then."))
    in_secret: bool = Field(
        False, title=_("In secret"), description=_("The only way for a maid to oppose the Master.")
    )
    ordered: bool = Field(
        False, title=_("Ordered by the Master"), description=_("A butler may then win.")
    )
    stress_to: CharacterId | None = Field(
        None,
        title=_("The Stress goes to"),
        description=_("Someone whose seducers have given conflicting orders."),
    )

    @classmethod
    def for_selection(cls, characters: list[str]) -> Json:
        """Each stands alone, and a lone one gets an empty side to face."""
        sides: list[list[Json]] = [[{"character": each}] for each in characters]
        return {"sides": sides if len(sides) > 1 else [*sides, [{}]]}


class Contest(Gathering):
    stored_as = "contest"
    noun = _("contest")
    roll_kind = RollKind.CONTEST

    physical: bool
    in_secret: bool
    ordered: bool
    stress_to: CharacterId | None
    winner: int | None = None
    winning_power: int = 0
    rolled_in: int | None = None  # the entry
    unsettled: list[int] = []  # the sides that lost, and have yet to choose
    spoils_taken: bool = False

    @property
    def occasion(self) -> When:
        return When.PHYSICAL if self.physical else When.CONTEST

    @property
    def has_spoils(self) -> bool:
        return not self.spoils_taken and self.state is not State.CANCELLED

    def live_sides(self, play: Play) -> list[int]:
        return sorted({who.part.side for who in self.present(play)})

    def opponents(self, play: Play, side: int) -> list[Inhabitant]:
        return [who.sheet for who in self.present(play) if who.part.side != side]

    def losers(self, play: Play) -> list[Inhabitant]:
        """Everyone whom the winner beat, those who gave in included."""
        beaten = (part for part in self.parts if part.side != self.winner)
        return [sheet for part in beaten if (sheet := play.find(Inhabitant, part.character))]

    def lineup(self, play: Play, show: Callable[[Present], Contender]) -> Lineup:
        sides = [[show(who) for who in self.present(play, side)] for side in self.live_sides(play)]
        return Lineup(kind=self.roll_kind, sides=sides, in_secret=self.in_secret)

    def question(self, play: Play, who: Present) -> str:
        rivals = [known_name(play, sheet) for sheet in self.opponents(play, who.part.side)]
        side = self.present(play, who.part.side)
        allies = [known_name(play, each.sheet) for each in side if each != who]
        if allies:
            said = _("{name} faces {rivals}, with help from {allies}")
        elif len(rivals) == 1 and who.part.side > 0 and self.parts[0].answered:
            said = _("{rivals} challenges {name}")
        else:
            said = _("{name} faces {rivals}") if rivals else _("{name} has no rival left")
        what = said.format(name=who.sheet.name, rivals=listed(rivals), allies=listed(allies))
        if self.in_secret:
            return _("{what}, in secret. Pick an attribute.", what=what)
        return _("{what}. Pick an attribute.", what=what)

    def forced_loser(self, play: Play) -> int | None:
        """The side that loses whatever the dice say."""
        sides = self.live_sides(play)
        bound = [
            side
            for side in sides
            if all(self._must_lose(play, who) for who in self.present(play, side))
        ]
        return bound[0] if len(sides) == 2 and len(bound) == 1 else None

    def _must_lose(self, play: Play, who: Present) -> bool:
        defers = isinstance(who.sheet, Butler) and not self.ordered
        return any(
            (defers and isinstance(other, Maid | Master)) or who.sheet.is_seduced_by(play, other)
            for other in self.opponents(play, who.part.side)
        )

    def prevails(self, play: Play, side: int) -> Callable[[int, int], bool]:
        loser = self.forced_loser(play)
        return lambda own, rival: own > rival if loser is None else side != loser

    def risks_stress(self, side: int) -> bool:
        return self.stress_to is None

    def odds(self, play: Play, subject: Present) -> Odds:
        odds = GroupOdds(play, self, subject).odds()
        loser = self.forced_loser(play)
        if loser is not None and all(who.sheet.sight(play.actor) for who in self.present(play)):
            odds.notes.insert(0, must_lose(self.names(play, loser, entry_name)))
        return odds

    def ends_early(self, play: Play) -> Tally | None:
        match self.live_sides(play):
            case []:
                return self.call_off()
            case [last]:
                self.state, self.winner = State.SETTLED, last
                return self.tally(winner=last, winners=self.names(play, last, entry_name))
        return None

    def resolve(self, play: Play) -> Tally:
        live, loser = self.live_sides(play), self.forced_loser(play)
        sides = self.throw_all(play)
        powers = [sum(throw.power for throw in side) for side in sides]
        self.rolled_in = play.seq
        contenders = [side for side in live if side != loser]
        self.winning_power = max(powers[side] for side in contenders)
        best = [side for side in contenders if powers[side] == self.winning_power]
        self.winner = best[0] if len(best) == 1 else None
        self.unsettled = [side for side in live if side not in best]
        self.state = State.ROLLED if self.unsettled else State.SETTLED

        return self.tally(
            sides=sides,
            powers=powers,
            winner=self.winner,
            winners=[] if self.winner is None else self.names(play, self.winner, entry_name),
            winning_power=self.winning_power,
            bound_to_lose=[] if loser is None else self.names(play, loser, entry_name),
        )

    def has_loss_to_settle(self, play: Play) -> bool:
        return any(self.present(play, side) for side in self.unsettled)

    def stress_for(self, who: Present) -> int:
        if self.stress_to:  # What eases the loser's own Stress does nothing for another's.
            return stress_taken(self.winning_power, who.part.level)
        return who.part.stress_from(self.winning_power)

    def asks(self, play: Play) -> Iterator[Prompt]:
        if self.state is State.WAITING:
            yield from super().asks(play)
        for side in self.unsettled:
            members = self.present(play, side)
            for owner in dict.fromkeys(who.sheet.owner for who in members):
                yield self._ask_to_settle(play, members, owner)

    def _ask_to_settle(self, play: Play, members: list[Present], owner: str | None) -> Prompt:
        own = [who for who in members if who.sheet.owner == owner]
        bearer = play.find(Inhabitant, self.stress_to)
        answers = []
        for who in own:
            name = known_name(play, bearer or who.sheet)
            label = _("{name} takes {stress} Stress", name=name, stress=self.stress_for(who))
            taker = self.which | {"taker": who.sheet.id}
            answers.append(Answer(label=label, action="maid/settle", params=taker))
        agreed = all(who.part.yields for who in own)
        up_to_others = agreed and not all(who.part.yields for who in members)
        if not up_to_others or play.actor.is_gm:
            give_in = self.which | {"taker": own[0].sheet.id, "give_in": True}
            answers.append(Answer(label=_("Give in"), action="maid/settle", params=give_in))

        text = _("{names} lost. Take the Stress, or give in and do what the winner wants.")
        names = self.names(play, own[0].part.side, known_name)
        text = text.format(names=listed(names))
        if len(members) > 1:
            each = (f"{known_name(play, who.sheet)} {self.stress_for(who)}" for who in members)
            text += " " + _("One takes it all: {amounts}.", amounts=", ".join(each))
        prompt = self.prompt(text, own[0].sheet, answers)
        prompt.entry = self.rolled_in
        prompt.optional = up_to_others
        if not self.follows(owner):
            prompt.waits_on = None
        return prompt


def _gather(play: Play, params: StartContest) -> Contest:
    contest = Contest(entry=play.seq, **params.model_dump(exclude={"sides"}))
    if params.ordered or params.stress_to:
        play.require_gm(_("Only the GM says that a contest is ordered, or redirects its Stress."))
    check_indoors(play)
    for index, side in enumerate(params.sides):
        for entrant in side:
            contest.enter(play, entrant, index)
    if not any(who.sheet.may_edit(play.actor) for who in contest.present(play)):
        raise Forbidden(_("You can start a contest only with a character of your own in it."))
    if not (play.actor.is_gm or params.in_secret):
        _refuse_open_defiance(play, contest)
    if params.stress_to:
        _check_torn(play, contest, play.get(Inhabitant, params.stress_to))
    return contest


def _refuse_open_defiance(play: Play, contest: Contest) -> None:
    for part, maid in contest.present(play):
        for other in contest.opponents(play, part.side) if isinstance(maid, Maid) else ():
            if isinstance(other, Master) and not other.is_seduced_by(play, maid):
                raise Refusal(_("A maid can't openly oppose the Master. She must act in secret."))


def _check_torn(play: Play, contest: Contest, torn: Inhabitant) -> None:
    for side in contest.live_sides(play):
        if not any(torn.is_seduced_by(play, who.sheet) for who in contest.present(play, side)):
            message = _("The Stress can go to {name} only if each side has seduced {name}.")
            raise Refusal(message.format(name=torn.name))


@action("maid/contest", _("Start a contest"), rolls=True, button=_("Begin"))
def start_contest(play: Play, params: StartContest) -> Tally:
    """Set two or more sides against each other. It is rolled when every roller has an attribute."""
    contest = play.add(_gather(play, params))
    contest.begin(play)
    return contest.announce(play)


@start_contest.odds
def contest_odds(play: Play, params: StartContest) -> Odds:
    """For the asker's own side; for the GM, the first."""
    contest = _gather(play, params)
    subject = next(who for who in contest.present(play) if who.sheet.may_edit(play.actor))
    return contest.odds(play, subject)
