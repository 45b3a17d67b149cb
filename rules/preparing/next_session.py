"""When the group next meets, and who is coming."""

from datetime import datetime, timedelta
from typing import Annotated

from pydantic import Field

from rules.actions import Params, Result, action
from rules.errors import Invalid, Refusal
from rules.fields import WHOLE, Choice, Line, Moment
from rules.people import Role
from rules.play import Play
from rules.records import Record
from rules.text import _

Minutes = Annotated[int, Field(ge=1, le=24 * 60, title=_("Minutes it lasts")), WHOLE]
Where = Annotated[Line, Field(title=_("Where"), description=_("A place, or a call's address."))]


class Coming(Choice):
    YES = "yes", _("Coming")
    MAYBE = "maybe", _("Maybe")
    NO = "no", _("Can't come")


class NextSession(Record):
    """A campaign has one at most."""

    stored_as = "next-session"
    noun = _("planned session")
    route = "planned-sessions"
    read_only = True
    narrated = False

    at: Moment
    minutes: Minutes
    where: Where
    entry: int = Field(description="The entry that last planned it.")
    # Not by account, so that an imported campaign doesn't take them all for its importer's.
    coming: dict[str, Coming] = Field({}, description="Each member's answer, by username.")

    @property
    def ends_at(self) -> datetime:
        return self.at + timedelta(minutes=self.minutes)


def upcoming(play: Play) -> NextSession | None:
    """It is the next one until it is over."""
    return next((each for each in play.all(NextSession) if each.ends_at > play.now), None)


def _planned(play: Play) -> NextSession:
    play.refuse_secrecy(_("Everyone sees when the next session is, and who is coming."))
    if planned := upcoming(play):
        return planned
    raise Refusal(_("No session is planned."))


class PlanSession(Params):
    at: Moment = Field(title=_("When"), description=_("Everyone sees it in their own time."))
    minutes: Minutes = 180
    where: Where = ""


class SessionPlanned(Result):
    session: str
    at: datetime
    minutes: int
    where: str

    def sentence(self) -> str:
        return _("The next session is on {when} UTC.", when=f"{self.at:%Y-%m-%d %H:%M}")


@action("plan-session", _("Plan the next session"), role=Role.GM, button=_("Save"))
def plan_session(play: Play, params: PlanSession) -> SessionPlanned:
    """Set or change when the group next meets. For a new time, everyone is asked afresh."""
    play.refuse_secrecy(_("Everyone sees when the next session is, and who is coming."))
    earlier = upcoming(play)
    same_time = earlier is not None and earlier.at == params.at
    if params.at <= play.now and not same_time:
        raise Invalid(_("That time has passed."), field="at")
    planned = NextSession(entry=play.seq, **params.model_dump())
    if earlier:  # It keeps its id, so that a calendar moves its event.
        planned.id, planned.coming = earlier.id, earlier.coming if same_time else {}
        play.replace(planned)
    else:
        for over in play.all(NextSession):
            play.remove(over)
        play.add(planned)
    return SessionPlanned(session=planned.id, **params.model_dump())


class SessionCancelled(Result):
    def sentence(self) -> str:
        return _("The next session is called off.")


@action("cancel-session", _("Call off the next session"), role=Role.GM, button=_("Call it off"))
def cancel_session(play: Play, params: Params) -> SessionCancelled:
    """Take back the plan, with everyone's answers."""
    play.remove(_planned(play))
    return SessionCancelled()


class Attend(Params):
    coming: Coming = Field(title=_("Your answer"))


class Attending(Result):
    name: str
    coming: Coming | None = Field(description="Null if that was their answer already.")

    def sentence(self) -> str:
        said = {
            Coming.YES: _("{name} is coming to the next session."),
            Coming.MAYBE: _("{name} may come to the next session."),
            Coming.NO: _("{name} can't come to the next session."),
        }
        return said[self.coming].format(name=self.name) if self.coming else ""


@action("attend", _("Say whether you are coming"), role=Role.SPECTATOR, button=_("Answer"))
def attend(play: Play, params: Attend) -> Attending:
    """Give or change your answer for the next session."""
    planned, name = _planned(play), play.actor.name
    is_news = planned.coming.get(name) is not params.coming
    planned.coming = planned.coming | {name: params.coming}
    return Attending(name=name, coming=params.coming if is_news else None)
