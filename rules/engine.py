"""Runs one action: checks it, runs its rule, and drafts the entry. Saving is the caller's job."""

from dataclasses import dataclass
from typing import Any

from rules.actions import Action, Envelope, Odds, Params, Result
from rules.campaign import Scene
from rules.changes import changes_to, summary
from rules.common.approval import defer
from rules.common.requests import RollRequest, take_up_request
from rules.common.scenes import start_scene
from rules.dice import Dice
from rules.draft import shared_in
from rules.errors import Forbidden, Invalid, Problem, Refusal
from rules.fields import Json
from rules.glimpses import glimpses_of
from rules.holdings import Held
from rules.log import UNDO, Audience, Change, LogEntry, Speaker
from rules.placing import characters_in, check_scene, follow, keep_scenes_in_step
from rules.play import Play
from rules.preparing.sheet_approval import check_approved, hold_new_sheets
from rules.records import Record
from rules.sheets import Sheet
from rules.text import _
from rules.validation import parse
from rules.writing import stray_secrets


@dataclass(frozen=True)
class Outcome:
    entry: LogEntry
    writes: list[Held]


def run(play: Play, action: Action[Any, Any], body: object) -> Outcome | None:
    """None means that the action changed nothing and had nothing to say."""
    envelope, params, request = _open(play, action, body)
    if envelope.dice is not None:
        if not (play.actor.is_gm or play.campaign.settings.typed_dice):
            raise Forbidden(_("In this campaign only the GM may type in dice."), field="dice")
        play.dice = Dice(envelope.dice)

    result = _apply(play, action, params)
    check_scene(play, action)
    check_approved(play, action, params)
    hold_new_sheets(play)
    if play.draft.awaits:
        play, result = defer(play, action, params, envelope)
    elif action.requestable:
        if request:
            play.remove(request)
        for record in play.waiting(Record):
            record.on_roll(play, action, params)
    return _conclude(play, action, envelope, result)


def odds(play: Play, action: Action[Any, Any], body: object) -> Odds:
    trial = play.fork()
    params = _open(trial, action, body)[1]
    if action.odds_rule is None:
        raise Invalid(_("“{title}” has no odds to work out.", title=_(action.title)))
    return action.odds_rule(trial, params)


def obstacle(play: Play, action: Action[Any, Any], body: object) -> Problem | None:
    """What would stop this action now, found by trying it on a copy."""
    trial = play.fork()
    try:
        params = _open(trial, action, body)[1]
        action.rule(trial, params)
        check_scene(trial, action)
        check_approved(trial, action, params)
    except Problem as problem:
        return problem
    return None


@dataclass(frozen=True)
class Foreseen:
    """Who would see an action's entry."""

    audience: Audience
    readers: list[str]  # by name, beside the GMs and the actor
    explanations: list[str]
    problem: Problem | None


def foresee(play: Play, action: Action[Any, Any], body: Json) -> Foreseen:
    """Found by trying the action on a copy. One that would fail says as much as it got to."""
    trial, problem = play.fork(), None
    try:
        run(trial, action, {name: value for name, value in body.items() if name != "dice"})
    except Problem as found:
        problem = found
        _keep_hidden_names(trial)
    readers = list(_readers(trial).values())
    return Foreseen(trial.audience, readers, trial.draft.explanations, problem)


def _open(
    play: Play, action: Action[Any, Any], body: object
) -> tuple[Envelope, Params, RollRequest | None]:
    action.check_role(play.actor)
    if (
        action.name == start_scene.name
    ):  # Like a role, the campaign's setting comes before any input.
        Scene.check_may_start(play)
    if not isinstance(body, dict):
        raise Invalid(_("The body must be an object of names and values."))
    envelope = parse(Envelope, {k: v for k, v in body.items() if k in Envelope.model_fields})
    stray_secrets.check_note(envelope.note)
    if envelope.scene:
        play.scene_id = play.get(Scene, envelope.scene).id
    if "audience" in body and not action.anonymous:
        play.draft.asked = envelope.audience
    if play.asked_for_secrecy:
        play.restrict(set(), envelope.audience)
    given = {name: value for name, value in body.items() if name not in Envelope.model_fields}
    lead = given.get("character")
    if isinstance(lead, str):  # At once, so that an unfinished form names its true audience.
        follow(play, [lead])
    params = parse(action.params, given, typed=given)
    if not lead:
        follow(play, characters_in(params))
    return envelope, *take_up_request(play, action, params)


def _apply(play: Play, action: Action[Any, Any], params: Params) -> Result:
    try:
        result: Result = action.rule(play, params)
    except Refusal:
        # The refusal may only be the work of a stand-in die.
        play.dice.check_typed(finished=False)
        raise
    play.dice.check_typed(finished=True)
    return result


def _conclude(
    play: Play, action: Action[Any, Any], envelope: Envelope, result: Result
) -> Outcome | None:
    keep_scenes_in_step(play)
    changes: list[Change] = []
    writes = []
    for held in list(play.held.values()):
        if found := list(changes_to(play, held)):
            _check_still_valid(held.record)
            if action.name != UNDO:
                stray_secrets.check_changes(held.record, found)
            changes += found
            writes.append(held)

    text = result.sentence()
    if not text:
        by_hand = [change for change in changes if not change.by_clock]
        if not by_hand:
            return None
        text = summary(_most_public(play, by_hand))
    _keep_hidden_names(play)

    draft = play.draft
    about = {*draft.named, *(change.target for change in changes)}
    if play.audience is Audience.GM and not draft.confided:
        about.add(shared_in(play.place))
    entry = LogEntry(
        id=str(play.seq),
        seq=play.seq,
        action=action.name,
        at=play.now,
        by=None if action.anonymous else play.actor.id,
        by_name="" if action.anonymous else play.actor.name,
        scene=play.place,
        audience=play.audience,
        readers=_readers(play),
        speaker=_speaker(draft.speaker),
        text=" ".join([_full_stop(text) if draft.remarks else text, *draft.remarks]),
        note=envelope.note,
        rolls=play.dice.rolls,
        result=_json(result, draft.remarks),
        changes=changes,
        about=sorted(about),
    )
    result.finish(entry)
    entry.glimpses = glimpses_of(play, entry, rolled=action.rolls or bool(entry.rolls))
    return Outcome(entry, writes)


def _keep_hidden_names(play: Play) -> None:
    for record in play.draft.named.values():
        record.on_named(play)
    if scene := play.private_scene:
        play.explain(_("{name} is private.", name=scene.name))


def _readers(play: Play) -> dict[str, str]:
    readers = play.readers if play.audience is Audience.GM else ()
    members = (play.member(account) for account in sorted(readers))
    return {each.id: each.username for each in members if each and each.id != play.actor.id}


def _check_still_valid(record: Record) -> None:
    """A rule must never store what could not be loaded again."""
    try:
        parse(type(record), record.stored())
    except Invalid as fault:
        message = _("That would take {name} past a limit. {fault}", name=record.title, fault=fault)
        raise Refusal(message) from None


def _most_public(play: Play, changes: list[Change]) -> list[Change]:
    """The changes that every reader of the entry may see. If none is public, nor is the entry."""
    if public := [change for change in changes if change.only is None]:
        return public
    widest = max((change.only or [] for change in changes), key=len)
    play.restrict(set(widest))
    return [change for change in changes if change.only == widest]


def _speaker(sheet: Sheet | None) -> Speaker | None:
    return Speaker.model_validate(sheet, from_attributes=True) if sheet else None


def _json(result: Result, remarks: list[str]) -> Json:
    return result.model_dump(mode="json") | ({"remarks": remarks} if remarks else {})


def _full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", "”")) else f"{text}."
