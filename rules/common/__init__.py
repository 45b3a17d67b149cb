"""The actions and records of every game."""

from typing import Any

from rules.actions import Action
from rules.campaign import CampaignState, Member, Scene
from rules.clock import Clock
from rules.common import (
    amending,
    approval,
    casting,
    editing,
    requests,
    safety,
    scenes,
    sessions,
    tables,
    talk,
    undo,
)
from rules.log import LogEntry
from rules.records import Record

ACTIONS: tuple[Action[Any, Any], ...] = (
    talk.roll,
    tables.roll_table,
    talk.post,
    amending.edit_post,
    amending.delete_post,
    amending.reveal,
    safety.pause,
    safety.unpause,
    requests.request_roll,
    requests.cancel_request,
    requests.remind,
    approval.approve,
    undo.undo,
    scenes.start_scene,
    scenes.open_scene,
    sessions.start_session,
    sessions.break_session,
    sessions.resume_session,
    sessions.end_session,
    casting.claim,
    editing.create,
    editing.edit,
    editing.delete,
)

RECORDS: tuple[type[Record], ...] = (
    CampaignState,
    Clock,
    Member,
    Scene,
    sessions.Session,
    tables.Table,
    LogEntry,
    requests.RollRequest,
    approval.Deferred,
    safety.PauseCard,
)
