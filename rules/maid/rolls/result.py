"""The result of every action that moves a check, a contest or a seduction along."""

from pydantic import Field

from rules.actions import Result
from rules.fields import Choice, Model
from rules.maid.rolls.lineup import Contender, Lineup, RollKind
from rules.maid.rolls.power import Throw
from rules.text import _, listed


class State(Choice):
    WAITING = "waiting"
    ROLLED = "rolled"
    SETTLED = "settled"
    CANCELLED = "cancelled"


class Step(Choice):
    """What an entry does to a roll that waits."""

    BEGIN = "begin"
    ANSWER = "answer"
    WITHDRAW = "withdraw"
    STEP_IN = "step-in"
    CARRY_ON = "carry-on"
    CALL_OFF = "call-off"


class News(Model):
    step: Step
    who: Contender | None = None
    lineup: Lineup | None = None

    def sentence(self) -> str:
        match self.step, self.who, self.lineup:
            case Step.BEGIN, _who, Lineup() as lineup:
                return lineup.opening()
            case Step.CARRY_ON, _who, Lineup() as lineup:
                return lineup.sentence()
            case Step.CALL_OFF, _who, Lineup() as lineup:
                return _("The GM calls it off: {what}.", what=lineup.title())
            case Step.ANSWER, Contender() as who, _lineup:
                return who.declaration()
            case Step.WITHDRAW, Contender() as who, _lineup:
                return _("{name} withdraws.", name=who.name)
            case Step.STEP_IN, Contender() as who, _lineup:
                steps_in = _("{name} steps in on the Master's side.", name=who.name)
                return f"{steps_in} {who.declaration()}"
        return ""


class Awaited(Model):
    names: list[str] = []
    answers: int = Field(0, description="In place of `names`, in a roll's first entry.")
    approval: bool = Field(False, description="The GM's yes.")

    def in_words(self) -> str:
        count = _("an answer") if self.answers == 1 else _("{count} answers", count=self.answers)
        answers = [count] if self.answers else self.names
        return listed([*answers, _("the GM's yes")] if self.approval else answers)


def must_lose(names: list[str]) -> str:
    said = _("Out of duty or devotion, {names} must lose whatever the dice say.")
    return said.format(names=listed(names))


class Tally(Result):
    """How a check, a contest or a seduction stands. What doesn't apply, or not yet, is null."""

    is_outcome = True

    contest: str | None = Field(description="Null for a check that waited for nobody.")
    state: State
    power: int | None = Field(None, description="A check's, helpers included.")
    target: int | None = None
    success: bool | None = None
    powers: list[int] | None = Field(None, description="Each side's.")
    winner: int | None = Field(None, description="The index of a side.")
    sides: list[list[Throw]] = []
    kind: RollKind | None = None
    news: News | None = Field(None, description="What this entry did, short of the outcome.")
    awaited: Awaited | None = None
    winners: list[str] = Field([], description="A contest's, by name.")
    winning_power: int | None = Field(None, description="A contest's, even in a tie.")
    bound_to_lose: list[str] = Field([], description="By name, those who could not have won.")
    couple: list[str] = Field([], description="The names of a seducer and the target.")

    @property
    def decides_a_contest(self) -> bool:
        """Or a seduction."""
        return self.powers is not None or self.winner is not None

    def sentence(self) -> str:
        news = self.news.sentence() if self.news else ""
        return f"{news} {self._standing()}".strip()

    def _standing(self) -> str:
        if self.awaited:
            return _("Waiting for {names}.", names=self.awaited.in_words())
        if self.state is State.CANCELLED:
            by_the_gm = self.news and self.news.step is Step.CALL_OFF
            return "" if by_the_gm else self._abandoned()
        if self.kind is RollKind.CHECK:
            return self._check()
        lines = [_("{throw}.", throw=throw.sentence()) for side in self.sides for throw in side]
        if self.bound_to_lose:
            lines.append(must_lose(self.bound_to_lose))
        return "\n".join([*lines, self._verdict()])

    def _abandoned(self) -> str:
        if self.kind is RollKind.CHECK:
            return _("There is nobody left to help, so the check is off.")
        if self.kind is RollKind.SEDUCTION:
            return _("The attempt at romance is off.")
        return _("Nobody is left in the contest.")

    def _check(self) -> str:
        [throws] = self.sides
        if len(throws) == 1:
            said = {
                None: "{throws}",
                True: _("{throws} beats {target}"),
                False: _("{throws} fails to beat {target}"),
            }
        else:
            said = {
                None: _("{throws}. Together, {power}"),
                True: _("{throws}. Together, {power} beats {target}"),
                False: _("{throws}. Together, {power} fails to beat {target}"),
            }
        working = "; ".join(throw.sentence() for throw in throws)
        return said[self.success].format(throws=working, power=self.power, target=self.target)

    def _verdict(self) -> str:
        if self.couple:
            won = self.success
            said = _("{name} wins {other}'s heart.") if won else _("{other} resists {name}.")
            return said.format(name=self.couple[0], other=self.couple[1])
        if self.winners and self.sides:
            said = _("The win goes to {names}, with {power}.")
        elif self.winners:
            said = _("The win goes to {names}, with no roll.")
        elif self.sides:
            said = _("It is a tie, at {power}.")
        else:
            said = _("The contest is over, with no loser left to take the Stress.")
        return said.format(names=listed(self.winners), power=self.winning_power)
