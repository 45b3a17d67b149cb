"""Sessions of play. Game time stops for a break, and from one session's end to the next's start."""

from datetime import datetime, timedelta
from typing import Annotated, Self

from pydantic import AwareDatetime, Field, StringConstraints

from rules.actions import Params, Result, action
from rules.clock import A_CENTURY, Clock
from rules.common.recap import Recap, recap_of
from rules.errors import Refusal
from rules.fields import Choice, Mark, Prose
from rules.people import Role
from rules.play import Play
from rules.records import Record
from rules.sheets import Sheet
from rules.text import _

BREAK, BETWEEN_SESSIONS = "break", "session"  # the clock's reasons for stopping

SessionName = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=100),
    Field(title=_("Name"), description=_("Leave it empty, and the session is numbered.")),
]


class SessionStatus(Choice):
    RUNNING = "running", _("In play")
    BREAK = "break", _("On a break")
    ENDED = "ended", _("Ended")


class Session(Record):
    stored_as = "session"
    noun = _("session")
    route = "sessions"
    reports = ("recap",)

    name: SessionName = ""
    status: SessionStatus = Field(SessionStatus.RUNNING, title=_("Status"))
    summary: Prose = Field("", title=_("What happened"))
    gm_notes: Annotated[Prose, Mark.GM_SEES] = Field(
        "", title=_("GM's notes"), description=_("Only the GM sees these.")
    )
    number: Annotated[int, Mark.BY_PLAY, Mark.QUIET] = 0
    started_at: Annotated[datetime | None, Mark.BY_PLAY, Mark.QUIET] = None
    ended_at: Annotated[AwareDatetime | None, Mark.QUIET] = Field(
        None, description="Setting it ends the session, as a `status` of `ended` does."
    )
    first_seq: Annotated[int, Mark.BY_PLAY, Mark.QUIET] = 0
    last_seq: Annotated[int | None, Mark.BY_PLAY, Mark.QUIET] = None

    @property
    def over(self) -> bool:
        return self.status is SessionStatus.ENDED

    @property
    def minutes(self) -> int:
        """How long it lasted, once it is over. 0 if the end that was typed can't be right."""
        if not (self.started_at and self.ended_at):
            return 0
        lasted = self.ended_at - self.started_at
        return lasted // timedelta(minutes=1) if 0 < lasted.total_seconds() < A_CENTURY else 0

    def recap(self, play: Play) -> Recap:
        """What changed in this session, from the entries that you may read."""
        return recap_of(play, self.first_seq, self.last_seq)

    def on_edit(self, play: Play, before: Self | None) -> None:
        if before is None:
            self._begin(play)
        elif before.over and not self.over:
            raise Refusal(
                _("{name} has ended. Start a new session, or undo its ending.", name=before.name)
            )
        self.name = self.name or _("Session {number}", number=self.number)
        if self.over or self.ended_at:
            self.end(play)
        _set_clock(play)

    def on_delete(self, play: Play) -> None:
        _set_clock(play)

    def end(self, play: Play) -> None:
        self.status = SessionStatus.ENDED
        self.ended_at = self.ended_at or play.now
        if self.last_seq is None:
            self.last_seq = play.seq
            _record_time_passed(play)

    def _begin(self, play: Play) -> None:
        earlier = [session for session in play.all(Session) if session is not self]
        if unfinished := next((session for session in earlier if not session.over), None):
            raise Refusal(_("{name} is still going. End it first.", name=unfinished.name))
        self.number = 1 + max((session.number for session in earlier), default=0)
        self.started_at, self.first_seq = play.now, play.seq
        _record_time_passed(play)


def _record_time_passed(play: Play) -> None:
    """Loading a sheet catches it up with the clock, so that a recap starts and ends true."""
    play.all(Sheet)


def latest_session(play: Play) -> Session | None:
    """The one that is going on, or else the last to be played."""
    return max(play.all(Session), key=lambda each: (not each.over, each.number), default=None)


def _set_clock(play: Play) -> None:
    clock, latest = play.one(Clock), latest_session(play)
    for reason, status in ((BREAK, SessionStatus.BREAK), (BETWEEN_SESSIONS, SessionStatus.ENDED)):
        stopped = latest is not None and latest.status is status
        (clock.stop if stopped else clock.resume)(reason, play.now)


def _going_on(play: Play) -> Session:
    session = latest_session(play)
    if session is None or session.over:
        raise Refusal(_("No session is going on. Start one first."))
    return session


class SessionMoved(Result):
    session: str
    status: SessionStatus
    name: str = ""
    resumed: bool = False

    def sentence(self) -> str:
        sentences = {
            SessionStatus.RUNNING: _("The break is over.") if self.resumed else _("{name} begins."),
            SessionStatus.BREAK: _("Time for a break. The game's clock stops."),
            SessionStatus.ENDED: _("{name} ends. The game's clock stops until the next session."),
        }
        return sentences[self.status].format(name=self.name)


def _moved(play: Play, session: Session, *, resumed: bool = False) -> SessionMoved:
    _set_clock(play)
    return SessionMoved(
        session=session.id, status=session.status, name=session.name, resumed=resumed
    )


class StartSession(Params):
    name: SessionName = ""


@action("start-session", _("Start a session"), role=Role.GM)
def start_session(play: Play, params: StartSession) -> SessionMoved:
    """Start a session. Game time runs again, if the last one's end stopped it."""
    session = play.add(Session(name=params.name))
    session.on_edit(play, None)
    return _moved(play, session)


@action("break-session", _("Take a break"), role=Role.GM)
def break_session(play: Play, params: Params) -> SessionMoved:
    """Stop game time until the session resumes."""
    session = _going_on(play)
    if session.status is SessionStatus.BREAK:
        raise Refusal(_("{name} is already on a break.", name=session.name))
    session.status = SessionStatus.BREAK
    return _moved(play, session)


@action("resume-session", _("Resume"), role=Role.GM)
def resume_session(play: Play, params: Params) -> SessionMoved:
    """End a break."""
    session = _going_on(play)
    if session.status is not SessionStatus.BREAK:
        raise Refusal(_("{name} is not on a break.", name=session.name))
    session.status = SessionStatus.RUNNING
    return _moved(play, session, resumed=True)


class EndSession(Params):
    summary: Prose = Field(
        "", title=_("What happened"), description=_("For the recap. You can write it later.")
    )


@action("end-session", _("End the session"), role=Role.GM)
def end_session(play: Play, params: EndSession) -> SessionMoved:
    """End the session. Game time stops until the next one starts."""
    session = _going_on(play)
    session.summary = params.summary or session.summary
    session.end(play)
    return _moved(play, session)
