"""A roll that several characters take part in, and that waits until all of them have answered."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Any, ClassVar

from rules.actions import Odds
from rules.dice import Dice, Expression
from rules.errors import Forbidden, Invalid, Refusal, Unknown
from rules.fields import AccountId, Id, Option, Options, Refers, SceneId
from rules.log import Audience, LogEntry
from rules.maid.rolls.lineup import Contender, Lineup, RollKind
from rules.maid.rolls.participants import Part, Present, Roster
from rules.maid.rolls.power import Attempt, Roller, Throw, attempt
from rules.maid.rolls.result import Awaited, News, State, Step, Tally
from rules.maid.sheets.hidden_names import Namer, entry_name, known_name
from rules.maid.sheets.item import Item, ItemKind, When
from rules.maid.sheets.kinds import Inhabitant
from rules.people import Sight
from rules.play import Play
from rules.records import Answer, Approvable, Prompt
from rules.text import _


class Gathering(Roster, Approvable):
    """A roll that gathers its rollers' answers: a helped check, a contest or a seduction."""

    roll_kind: ClassVar[RollKind]
    public = False
    narrated = False
    leaves_with: ClassVar[str] = _("Give in")

    state: State = State.WAITING
    audience: Audience = Audience.EVERYONE
    readers: list[AccountId] = []  # of a secret one: its maker, and those asked to answer
    scene: SceneId | None = None
    shared: bool = False  # it is secret only because its scene is private

    # What each kind decides.

    def lineup(self, play: Play, show: Callable[[Present], Contender]) -> Lineup:
        raise NotImplementedError

    def question(self, play: Play, who: Present) -> str:
        """The prompt for someone who has yet to answer."""
        raise NotImplementedError

    def resolve(self, play: Play) -> Tally:
        """Roll, now that everyone has answered."""
        raise NotImplementedError

    def odds(self, play: Play, subject: Present) -> Odds:
        raise NotImplementedError

    def prevails(self, play: Play, side: int) -> Callable[[int, int], bool]:
        """Whether a side comes out ahead, given its power and the best against it."""
        return lambda own, rival: own > rival

    def risks_stress(self, side: int) -> bool:
        return False

    def ends_early(self, play: Play) -> Tally | None:
        """The outcome, if so many have left that there is nothing to roll for."""
        return None

    def may_withdraw(self, part: Part) -> bool:
        return True

    @property
    def occasion(self) -> When:
        return When.ALWAYS

    def attempt(self, play: Play, who: Present, roller: Roller) -> Attempt:
        return attempt(play, who.sheet, roller, self.occasion)

    def to_roll(self, play: Play, who: Present) -> list[str | Expression]:
        """Refuses if the answer can't be carried out as things stand."""
        assert who.part.roller is not None
        planned = self.attempt(play, who, who.part.roller)
        for item in planned.items:
            if item.kind is ItemKind.FACILITY and item.uses and self._users(play, item) > item.uses:
                raise Refusal(_("“{item}” has too few uses left for everyone.", item=item.name))
        return planned.to_roll

    def _users(self, play: Play, item: Item) -> int:
        rollers = filter(None, (who.part.roller for who in self.present(play)))
        return sum(any(map(item.is_called, roller.items)) for roller in rollers)

    # Playing it out.

    def begin(self, play: Play) -> None:
        """Fix its scene and audience, and take the answers that came with the request."""
        self._keep_out_of_hidden_scene(play, self.unanswered(play))
        hidden = [record for record in play.named if record.is_hidden]
        if hidden and self._goes_on_before_players(play):
            play.explain(_("Players will follow the rest, with “someone unseen” for the hidden."))
        else:
            for record in hidden:
                record.on_named(play)
        self.audience, self.scene = play.audience, play.scene.id if play.scene else None
        self.readers = [play.actor.id, *sorted(play.readers)]
        self.shared = bool(play.private_scene) and not play.draft.confided
        for who in self.present(play):
            play.check_present(who.sheet)
        self._address(play)
        for who in self.present(play):
            if who.part.answered:
                self.accept(play, who)

    def _goes_on_before_players(self, play: Play) -> bool:
        known = (who.sheet for who in self.present(play) if not who.sheet.hidden)
        in_the_open = not (self.is_ready(play) or (play.scene and play.scene.hidden))
        return in_the_open and any(sheet.player(play) for sheet in known)

    def rejoin(self, play: Play) -> None:
        """A later entry is in the first one's scene and its rollers' histories, for its readers."""
        play.stay_in(self.scene)
        if list(Audience).index(play.draft.audience) > list(Audience).index(self.audience):
            why = _("Every step of this is seen by those who saw it begin, so it can't be hidden.")
            raise Refusal(why, field="audience")
        if (scene := play.private_scene) and scene.id != self.scene:
            why = _("This began elsewhere, so it can't go on in {name}, which is private.")
            raise Refusal(why.format(name=scene.name), field="scene")
        self._keep_out_of_hidden_scene(play, self.present(play))
        for who in self.present(play):
            if not who.sheet.hidden:
                play.get(Inhabitant, who.sheet.id)
        if self.audience is not Audience.EVERYONE and not self.shared:
            play.explain(_("It was begun in secret, and stays so."))
        self._address(play)

    def _address(self, play: Play) -> None:
        """Whoever must answer a secret one is let in on it."""
        asked = filter(None, (who.sheet.owner for who in self.unanswered(play)))
        self.readers = list(dict.fromkeys([*self.readers, *asked]))
        if self.shared and play.private_scene and play.place == self.scene:
            self.readers = list(dict.fromkeys([*self.readers, *sorted(play.readers)]))
        elif self.audience is not Audience.EVERYONE:
            play.whisper(set(self.readers), self.audience)

    def _keep_out_of_hidden_scene(self, play: Play, rollers: list[Present]) -> None:
        if play.scene and play.scene.hidden and any(who.sheet.player(play) for who in rollers):
            why = _("Players can't take part in {name} while it is hidden.", name=play.scene.name)
            raise Refusal(why, field="scene")

    def keep_unseen(self, play: Play, sheet: Inhabitant) -> None:
        """Acting for a hidden character would keep the entry from those who follow this."""
        others = (play.find(Inhabitant, p.character) for p in self.parts if p.character != sheet.id)
        players = (other.player(play) for other in others if other)
        followed = self.audience is Audience.EVERYONE or any(
            player and self.follows(player) for player in players
        )
        if sheet.hidden and followed:
            play.leave_unnamed(sheet)

    def follows(self, account: str | None) -> bool:
        """Whether this account may know how the dice fell."""
        secret = self.audience is Audience.GM
        return self.audience is Audience.EVERYONE or (secret and account in self.readers)

    def is_followed(self, play: Play) -> bool:
        return play.actor.is_gm or self.follows(play.actor.id)

    def awaits_actor(self, play: Play) -> bool:
        asked = self.unanswered(play) if self.state is State.WAITING else []
        return any(who.sheet.may_edit(play.actor) for who in asked)

    def is_known(self, play: Play) -> bool:
        return self.is_followed(play) or play.actor.id in self.readers or self.awaits_actor(play)

    def accept(self, play: Play, who: Present) -> None:
        if not who.sheet.may_edit(play.actor):
            message = _("Only {name}'s player or the GM can fill in that roll. Leave it blank.")
            raise Forbidden(message.format(name=who.sheet.name))
        if not who.sheet.unseen_in(play):
            play.speak_as(who.sheet)
        to_roll = self.to_roll(play, who)
        who.part.answered, who.part.faces = True, None
        if play.dice.typed is not None:
            # Off the log for now: nobody should answer knowing what was rolled against them.
            with play.dice.off_the_log():
                who.part.faces = [face for each in to_roll for face in play.dice.roll(each).faces]

    def advance(self, play: Play, news: News | None = None) -> Tally:
        """Roll if all have answered. If not, the entry tells the `news`."""
        if tally := self.ends_early(play):
            return tally
        if self.is_ready(play):
            self._reopen_stale_answers(play)
        if self.is_ready(play):
            return self.resolve(play)
        return self.tally(news=news, awaited=self.awaited(play))

    def announce(self, play: Play) -> Tally:
        """The first entry. It has just named everyone, so it only counts who is awaited."""
        if self.is_ready(play):
            return self.advance(play)
        news = News(step=Step.BEGIN, lineup=self.lineup(play, lambda who: who.declared(play)))
        awaited = Awaited(answers=len(self.unanswered(play)), approval=self.awaits_approval())
        return self.tally(news=news, awaited=awaited)

    def is_ready(self, play: Play) -> bool:
        return not (self.unanswered(play) or self.awaits_approval())

    def awaited(self, play: Play) -> Awaited:
        names = [entry_name(play, who.sheet) for who in self.unanswered(play)]
        return Awaited(names=names, approval=self.awaits_approval())

    def _reopen_stale_answers(self, play: Play) -> None:
        """Hours may have passed, in which the Favor for a boost was spent or an item lost."""
        for who in self.present(play):
            with suppress(Refusal, Invalid):
                dice = Dice(who.part.faces or [])
                for each in self.to_roll(play, who):
                    dice.roll(each)
                if who.part.faces is not None:
                    dice.check_typed(finished=True)
                continue
            who.part.answered, who.part.roller, who.part.faces = False, None, None
            who.sheet.remark(play, _("Things have changed, so {name} must answer afresh."))

    def throw_all(self, play: Play) -> list[list[Throw]]:
        """Each side's throws."""
        present = self.present(play)
        attempts = {w.sheet.id: self.attempt(play, w, r) for w in present if (r := w.part.roller)}
        sides: list[list[Throw]] = [[] for _side in range(max(p.side for p in self.parts) + 1)]
        for who in present:
            dice = play.dice.showing(who.part.faces)
            if who.part.backs:
                self.pay_to_back(play, who, dice)
            else:
                planned = attempts[who.sheet.id]
                throw = planned.throw(play, dice)
                who.part.level, who.part.stress_working = throw.level, planned.stress_working(play)
                who.part.stress_modifier = sum(amount for _name, amount in planned.to_stress)
                sides[who.part.side].append(throw)
        return sides

    def pay_to_back(self, play: Play, who: Present, dice: Dice) -> None:
        raise NotImplementedError

    def tally(self, **facts: Any) -> Tally:
        return Tally(contest=self.id or None, state=self.state, kind=self.roll_kind, **facts)

    def call_off(self, news: News | None = None) -> Tally:
        self.state = State.CANCELLED
        return self.tally(news=news)

    # Waiting.

    @property
    def waiting(self) -> bool:
        return self.state in (State.WAITING, State.ROLLED)

    def awaits_approval(self) -> bool:
        return False

    def prompts(self, play: Play) -> Iterable[Prompt]:
        prompts = list(self.asks(play))
        if all(prompt.optional for prompt in prompts):
            text = _("{what}: this was waiting for someone who has left it.")
            go_on = Answer(label=_("Carry on"), action="maid/carry-on", params=self.which)
            prompts = [self.prompt(text.format(what=self.as_known(play)), None, [go_on])]
        if play.actor.is_gm:
            cancel = Answer(label=_("Call it off"), action="maid/cancel", params=self.which)
            for prompt in prompts:
                if prompt.kind == "contest":
                    prompt.answers.append(cancel)
        return prompts

    def asks(self, play: Play) -> Iterator[Prompt]:
        first = play.find(LogEntry, str(self.entry))
        note = first.note if first and first.sight(play.actor) >= Sight.OPEN else ""
        for who in self.unanswered(play):
            text = self.question(play, who)
            text = f"{text} “{note}”" if note else text
            yield self.prompt(f"{text} {self._secrecy}".strip(), who.sheet, self.answers_for(who))

    @property
    def _secrecy(self) -> str:
        if self.audience is Audience.BLIND:
            return _("It is blind: only the GM sees the outcome.")
        return _("Only those in it and the GM see it.") if self.audience is Audience.GM else ""

    def answers_for(self, who: Present) -> list[Answer]:
        given = {"character": who.sheet.id} | self.which
        label = _("Pay 1d6 Favor for +1") if who.part.backs else _("Answer")
        answers = [Answer(label=label, action="maid/answer", params=given, complete=who.part.backs)]
        if self.may_withdraw(who.part):
            leave = given | {"give_in": True}
            answers.append(Answer(label=_(self.leaves_with), action="maid/answer", params=leave))
        return answers

    def prompt(self, text: str, sheet: Inhabitant | None, answers: list[Answer]) -> Prompt:
        return Prompt(
            kind="contest",
            text=text,
            entry=self.entry,
            waits_on=sheet.owner if sheet else None,
            character=sheet.id if sheet else None,
            answers=answers,
        )

    @property
    def which(self) -> dict[str, Any]:
        return {"contest": self.id}

    def as_known(self, play: Play) -> str:
        return self._by_name(play, known_name).title()

    def news(self, play: Play, step: Step) -> News:
        """Of a step that concerns the whole roll, and no one roller."""
        return News(step=step, lineup=self._by_name(play, entry_name))

    def _by_name(self, play: Play, name: Namer) -> Lineup:
        return self.lineup(play, lambda who: Contender(name=name(play, who.sheet)))


def find_gathering(play: Play, record_id: str) -> Gathering:
    for model in play.game.records:
        found = play.find(model, record_id) if issubclass(model, Gathering) else None
        if isinstance(found, Gathering) and found.is_known(play):
            return found
    raise Unknown(_("There is no such contest in this campaign."))


def _open_to_actor(play: Play, values: Mapping[str, Any]) -> Iterator[Option]:
    for gathering in play.waiting(Gathering):
        is_in_it = any(who.sheet.may_edit(play.actor) for who in gathering.present(play))
        # That a blind one is still open would say that it was no tie.
        if gathering.awaits_actor(play) or (is_in_it and gathering.is_followed(play)):
            yield Option(gathering.id, f"“{gathering.as_known(play)}”")


GatheringId = Annotated[Id, Refers("contest"), Options(_open_to_actor)]
