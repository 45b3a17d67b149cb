"""The GM asks for a roll, and each player gets a prompt."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, Field, ValidationError

from rules.actions import Action, Envelope, Params, Result, Said, action
from rules.campaign import Member
from rules.errors import Invalid, Refusal
from rules.fields import AccountId, CharacterId, Json, Mark, Seq
from rules.log import Audience, LogEntry
from rules.people import Role
from rules.play import Play
from rules.records import Answer, Prompt, Record
from rules.sheets import Sheet
from rules.text import _, listed
from rules.validation import explain, parse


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
        sheet = play.find(Sheet, self.character)
        if sheet is None:
            return
        params = {**self.params, "character": sheet.id}
        if self.audience is not Audience.EVERYONE:
            params["audience"] = self.audience.value
        if self.scene and play.find_any("scene", self.scene):
            params["scene"] = self.scene
        answers = [
            Answer(label=_("Roll"), action=self.action, params=params, complete=self.complete)
        ]
        if play.actor.is_gm:
            which = {"entry": self.entry, "character": sheet.id}
            answers.append(Answer(label=_("Never mind"), action="cancel-request", params=which))
        asking = play.find(LogEntry, str(self.entry))
        why = f" “{asking.note}”" if asking and asking.note and asking.sight(play.actor) else ""
        yield Prompt(
            kind="roll",
            text=f"{sheet.name}: {self.what}{why}",
            entry=self.entry,
            waits_on=sheet.owner,
            character=sheet.id,
            due=self.due,
            answers=answers,
        )

    def on_roll(self, play: Play, action: Action[Any, Any], params: Params) -> None:
        # One roll answers one request: the oldest that it fits.
        answered = any(
            isinstance(held.record, RollRequest) and held.existed and not held.exists
            for held in play.held.values()
        )
        if not answered and self._fits(action, params):
            play.remove(self)

    def _fits(self, action: Action[Any, Any], params: Params) -> bool:
        rolled = params.model_dump(mode="json", by_alias=True)
        if action.name != self.action or rolled["character"] != self.character:
            return False
        suggested = _only_suggested(action, self.params)
        required = {name: value for name, value in self.params.items() if name not in suggested}
        try:
            as_asked: Params = parse(action.params, rolled | required)
        except Invalid:
            return False
        return as_asked.model_dump() == params.model_dump()


def _in_utc(moment: datetime) -> datetime:
    if not 2000 <= moment.year <= 3000:
        raise ValueError(_("The year must be from 2000 to 3000."))
    return moment.astimezone(UTC)


class RequestRoll(Params):
    characters: list[CharacterId] = Field(min_length=1, max_length=200, title=_("Who rolls"))
    action: str = Field(max_length=60, description="Such as `roll` or `maid/check`.")
    params: Json = Field(
        {}, description="The action's, less `character`. Players fill in any that are missing."
    )
    due: Annotated[AwareDatetime, AfterValidator(_in_utc)] | None = Field(None, title=_("Due by"))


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
    """Ask characters to roll. Each player gets a prompt, which that roll closes."""
    wanted = play.game.all_actions.get(params.action)
    if wanted is None or not wanted.requestable:
        names = [each.name for each in play.game.askable]
        raise Invalid(_("You can ask for: {names}.", names=", ".join(names)), field="action")
    sheets = [play.get(Sheet, each) for each in dict.fromkeys(params.characters)]

    given = {name: value for name, value in params.params.items() if name != "character"}
    secrecy = {"audience": given.pop("audience")} if "audience" in given else {}
    audience = parse(Envelope, secrecy, within="params").audience
    complete = _check_partly(wanted, {**given, "character": sheets[0].id})
    what = _describe(play, wanted, given)
    for sheet in sheets:
        request = RollRequest(
            entry=play.seq,
            character=sheet.id,
            action=wanted.name,
            params=given,
            audience=audience,
            scene=play.scene_id,
            complete=complete and not _only_suggested(wanted, given),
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


def _describe(play: Play, wanted: Action[Any, Any], given: Json) -> str:
    details = wanted.params.describe(given)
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


class Reminded(Said):
    account: str


@action("remind", _("Remind"), role=Role.GM)
def remind(play: Play, params: Remind) -> Reminded:
    """Tell a player, in private, that something waits on them. It is emailed if they chose that."""
    member = play.get(Member, params.account)
    if not any(p.waits_on == member.id and not p.optional for p in play.prompts()):
        raise Refusal(_("Nothing waits on {name}.", name=member.username))
    play.whisper({member.id})
    return Reminded(
        account=member.id, text=_("{name}, the table is waiting on you.", name=member.username)
    )
