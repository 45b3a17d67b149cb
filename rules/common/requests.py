"""The GM asks for a roll, and each player gets a prompt."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from pydantic import Field, ValidationError

from rules.actions import Action, Envelope, Params, Result, action
from rules.campaign import Member, Scene
from rules.discretion import pointed_at
from rules.errors import Invalid, Refusal
from rules.fields import AccountId, CharacterId, Json, Mark, Moment, Seq
from rules.log import Audience, LogEntry
from rules.people import Actor, Role, Sight
from rules.play import Play
from rules.records import Answer, Prompt, Record
from rules.sheets import Sheet
from rules.text import _, listed
from rules.validation import explain, parse

PROMPTS = {
    Audience.EVERYONE: _("{name}: {what}"),
    Audience.GM: _("{name}: {what} (in secret, with the GM)"),
    Audience.BLIND: _("{name}: {what} (blind: only the GM sees the outcome)"),
}


class RollRequest(Record):
    stored_as = "request"
    noun = _("requested roll")
    public = False
    narrated = False

    entry: int
    character: str
    action: str
    params: Json
    audience: Audience
    scene: str | None
    complete: bool
    what: str
    due: datetime | None

    @property
    def waiting(self) -> bool:
        return True

    def prompts(self, play: Play) -> Iterable[Prompt]:
        with play.reading_only(Sheet, "name", *Sheet.gates):
            sheet = play.find(Sheet, self.character)
        if sheet is None:
            return
        params = {**self.params, "character": sheet.id}
        if self.audience is not Audience.EVERYONE:
            params["audience"] = self.audience.value
        scene = play.find(Scene, self.scene)
        if scene and not scene.hidden and scene.sight(play.actor):
            params["scene"] = scene.id
        answers = [
            Answer(label=_("Roll"), action=self.action, params=params, complete=self.complete)
        ]
        if play.actor.is_gm:
            which = {"entry": self.entry, "character": sheet.id}
            answers.append(Answer(label=_("Never mind"), action="cancel-request", params=which))
        asking = play.find(LogEntry, str(self.entry))
        readable = asking and asking.sight(play.actor) >= Sight.OPEN
        why = f" “{asking.note}”" if asking and asking.note and readable else ""
        yield Prompt(
            kind="roll",
            text=_(PROMPTS[self.audience], name=sheet.name, what=f"{self.what}{why}"),
            entry=self.entry,
            waits_on=sheet.owner,
            character=sheet.id,
            due=self.due,
            answers=answers,
        )

    def completed(self, action: Action[Any, Any], params: Params) -> Params | None:
        """A roll's parameters with what it left open taken from here, unless it is another roll."""
        suggested = _only_suggested(action, self.params)
        required = {name: value for name, value in self.params.items() if name not in suggested}
        rolled = params.model_dump(mode="json", by_alias=True, exclude_unset=True)
        filled = rolled | _over(required, {k: v for k, v in rolled.items() if v is not None})
        try:
            completed: Params = parse(action.params, filled)
            as_asked: Params = parse(action.params, _over(filled, required))
        except Invalid:
            return None
        return completed if completed.model_dump() == as_asked.model_dump() else None


def _over(under: Json, over: Json) -> Json:
    """A request may give only some of a mapping's keys."""
    both = (k for k in over if isinstance(over[k], dict) and isinstance(under.get(k), dict))
    return under | over | {k: under[k] | over[k] for k in both}


def take_up_request(
    play: Play, action: Action[Any, Any], params: Params
) -> tuple[Params, RollRequest | None]:
    """A roll that fits a request is that roll, by whichever button it was made.

    It takes the request's numbers, scene and secrecy. Of several, the closest fit goes first.
    """
    sheet = play.find(Sheet, getattr(params, "character", None)) if action.requestable else None
    if sheet is None or not sheet.may_edit(play.actor):
        return params, None

    def unlikeness(request: RollRequest) -> tuple[bool, bool]:
        return request.audience is not play.draft.audience, play.scene_id not in (
            None,
            request.scene,
        )

    for request in sorted(play.waiting(RollRequest), key=unlikeness):
        if (request.character, request.action) != (sheet.id, action.name):
            continue
        if completed := request.completed(action, params):
            play.explain(_("This answers the GM's request: {what}.", what=request.what))
            play.stay_in(request.scene)
            if request.audience is not Audience.EVERYONE:
                play.whisper({sheet.owner} if sheet.owner else set(), request.audience)
            return completed, request
    return params, None


class RequestRoll(Params):
    characters: list[CharacterId] = Field(min_length=1, max_length=200, title=_("Who rolls"))
    action: str = Field(max_length=60, description="Such as `roll` or `maid/check`.")
    params: Json = Field(
        {}, description="The action's, less `character`. Players fill in any that are missing."
    )
    due: Moment | None = Field(None, title=_("Due by"))


class Requested(Result):
    characters: list[str]
    names: list[str]
    action: str
    what: str
    due: datetime | None

    def sentence(self) -> str:
        return _("The GM asks {names}: {what}", names=listed(self.names), what=self.what)


@action("request-roll", _("Ask for a roll"), role=Role.GM)
def request_roll(play: Play, params: RequestRoll) -> Requested:
    """Ask characters to roll. Each player gets a prompt, which that roll closes.

    A request for a secret roll is for its rollers and the GMs. One that is itself secret asks for a
    secret roll.
    """
    if params.due and params.due <= play.now:
        raise Invalid(_("That time has already passed."), field="due")
    if play.scene and play.scene.hidden:
        raise Refusal(_("Nobody can roll in {name} while it is hidden.", name=play.scene.name))
    wanted = play.game.all_actions.get(params.action)
    if wanted is None or not wanted.requestable:
        names = [each.name for each in play.game.askable]
        raise Invalid(_("You can ask for: {names}.", names=", ".join(names)), field="action")
    sheets = [play.get(Sheet, each) for each in dict.fromkeys(params.characters)]

    given = {name: value for name, value in params.params.items() if name != "character"}
    secrecy = {"audience": given.pop("audience")} if "audience" in given else {}
    of_roll = parse(Envelope, secrecy, within="params").audience
    audience = max(of_roll, play.draft.audience, key=list(Audience).index)
    if of_roll is not Audience.EVERYONE:
        play.restrict({sheet.owner for sheet in sheets if sheet.owner})
    complete = _check_partly(wanted, {**given, "character": sheets[0].id})
    _refuse_hidden(play, wanted, given, sheets)
    details, settled = wanted.params.as_requested(play, given)
    what = _describe(play, wanted, details)
    for sheet in sheets:
        play.check_present(sheet, field="characters")
        request = RollRequest(
            entry=play.seq,
            character=sheet.id,
            action=wanted.name,
            params=given,
            audience=audience,
            scene=play.scene_id or play.following or play.whereabouts(sheet),
            complete=complete and settled and not _only_suggested(wanted, given),
            what=what,
            due=params.due,
        )
        play.add(request)
    return Requested(
        characters=[sheet.id for sheet in sheets],
        names=[sheet.name for sheet in sheets],
        action=wanted.name,
        what=what,
        due=params.due,
    )


def _only_suggested(wanted: Action[Any, Any], given: Json) -> set[str]:
    fields = wanted.params.model_fields.items()
    return {
        name for name, field in fields if given.get(name) and Mark.NOT_REQUESTED in field.metadata
    }


def _check_partly(wanted: Action[Any, Any], given: Json) -> bool:
    """Refuse wrong parameters but not missing ones, and say if they are all there."""
    try:
        wanted.params.model_validate(given)
    except ValidationError as error:
        if wrong := [each for each in error.errors() if each["type"] != "missing"]:
            raise explain(wrong, within="params") from None
        return False
    return True


def _refuse_hidden(play: Play, wanted: Action[Any, Any], given: Json, sheets: list[Sheet]) -> None:
    """A prompt shows its parameters, and a roll can't name what its roller doesn't know of."""
    players = [Actor(s.owner or "", "", Role.PLAYER) for s in sheets if s.owner in play.players]
    for name, field in wanted.params.model_fields.items():
        for record in pointed_at(play, field, given.get(name)):
            if not all(map(record.sight, players)):
                message = _("{name} is hidden from someone who would be asked.", name=record.title)
                raise Refusal(message, field=f"params.{name}")
            if record.is_hidden:
                record.on_named(play)


def _describe(play: Play, wanted: Action[Any, Any], details: str) -> str:
    if details and wanted is play.game.everyday_roll:
        return _("Roll {details}", details=details)
    return f"{_(wanted.title)} ({details})" if details else _(wanted.title)


class CancelRequest(Params):
    entry: Seq = Field(title=_("Entry"))
    character: CharacterId | None = Field(None, title=_("Only for"))


class Cancelled(Result):
    names: list[str]

    def sentence(self) -> str:
        return _("The GM no longer needs a roll from {names}.", names=listed(self.names))


@action("cancel-request", _("Take back a request"), role=Role.GM)
def cancel_request(play: Play, params: CancelRequest) -> Cancelled:
    """Stop waiting for the rolls that an entry asked for."""
    play.entry(params.entry, action=request_roll.name)
    names = []
    for request in play.waiting(RollRequest):
        if request.entry == params.entry and params.character in (None, request.character):
            play.remove(request)
            if play.find(Sheet, request.character):
                names.append(play.get(Sheet, request.character).name)
    if not names:
        raise Refusal(_("Nobody still owes that roll."))
    return Cancelled(names=names)


class Remind(Params):
    account: AccountId = Field(title=_("Who"))


class Reminded(Result):
    account: str
    name: str = ""

    def sentence(self) -> str:
        return _("{name}, the table is waiting on you.", name=self.name)


@action("remind", _("Remind"), role=Role.GM)
def remind(play: Play, params: Remind) -> Reminded:
    """Tell a player, in private, that something waits on them. It is emailed if they chose that."""
    member = play.get(Member, params.account)
    if not any(p.waits_on == member.id and not p.optional for p in play.prompts()):
        raise Refusal(_("Nothing waits on {name}.", name=member.username))
    play.whisper({member.id})
    return Reminded(account=member.id, name=member.username)
