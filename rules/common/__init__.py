"""The actions and records of every game, but for its random tables."""

from typing import Any

from rules import preparing
from rules.actions import Action
from rules.campaign import CampaignState, Member, Scene
from rules.clock import Clock
from rules.common import (
    approval,
    cast,
    edit_and_reveal,
    editing,
    pause_card,
    posts,
    requests,
    scene_history,
    scenes,
    sessions,
    undo,
)
from rules.log import LogEntry
from rules.records import Record

ACTIONS: tuple[Action[Any, Any], ...] = (
    posts.roll,
    posts.post,
    edit_and_reveal.edit_post,
    edit_and_reveal.delete_post,
    edit_and_reveal.reveal,
    pause_card.pause,
    pause_card.unpause,
    requests.request_roll,
    requests.cancel_request,
    requests.remind,
    approval.approve,
    undo.undo,
    scenes.start_scene,
    scenes.open_scene,
    scene_history.open_past,
    scene_history.move_post,
    sessions.start_session,
    sessions.break_session,
    sessions.resume_session,
    sessions.end_session,
    *preparing.ACTIONS,
    cast.claim,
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
    LogEntry,
    requests.RollRequest,
    approval.Deferred,
    pause_card.PauseCard,
    *preparing.RECORDS,
)
