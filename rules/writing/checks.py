"""[[check: Skill]] makes the game's everyday roll, by that roll's own rule."""

import re
from collections.abc import Callable

from rules.actions import Params
from rules.changes import changes_to
from rules.errors import Invalid, Refusal
from rules.fields import Choice, Json
from rules.passages import InlineCheck
from rules.play import Play
from rules.records import Record
from rules.redaction import traits
from rules.text import _, listed
from rules.validation import parse
from rules.writing.syntax import folded

# Gives a roll the numbers of the GM's request that it answers, if there is one.
TakeUp = Callable[[Play, Params], Params]

_DIFFICULTY = re.compile(r"(.*\S)\s(?:vs\.?|against)\s+(?:dc\s*)?(-?\d{1,7})", re.IGNORECASE)


def open_check(play: Play, asked: str, take_up: TakeUp) -> InlineCheck:
    """With all that follows from such a roll: items used up, a twist for the GM to settle."""
    params = take_up(play, _params(play, asked))
    made = _roll(play, asked, params)
    for record in play.waiting(Record):
        record.on_roll(play, play.game.everyday_roll, params)
    return made


def secret_check(play: Play, asked: str) -> InlineCheck:
    """On a copy of the campaign, since whatever followed from it would give it away."""
    trial = play.fork()
    trial.dice, trial.scene_id = play.dice, play.scene.id if play.scene else None
    made = _roll(trial, asked, _params(play, asked))
    changes = (each for held in list(trial.held.values()) for each in changes_to(trial, held))
    if any(each.only != [] and not each.by_clock for each in changes):
        raise Refusal(_("It would change the sheet, which others can see. Whisper it instead."))
    return made


def usual_checks(play: Play) -> list[str]:
    """The words that can follow "check:"."""
    model = play.game.everyday_roll.params
    first = (_choices(model, name) or () for name in _rolled_with(model)[:1])
    return [choice.label for choices in first for choice in choices] or model.check_words(play)


def _roll(play: Play, asked: str, params: Params) -> InlineCheck:
    action, remarks = play.game.everyday_roll, play.draft.remarks
    action.check_role(play.actor)
    first_roll, first_remark = len(play.dice.rolls), len(remarks)
    result = action.rule(play, params)
    sentence = " ".join([result.sentence(), *remarks[first_remark:]])
    del remarks[first_remark:]
    return InlineCheck(
        asked=asked,
        text=" ".join(sentence.split()),
        rolls=list(range(first_roll, len(play.dice.rolls))),
        result=result.model_dump(mode="json"),
    )


def _params(play: Play, asked: str) -> Params:
    if play.draft.speaker is None:
        raise Invalid(_("A check needs a character. Choose who is speaking."))
    model: type[Params] = play.game.everyday_roll.params
    given = model.as_written(play, asked_values(model, asked))
    return parse(model, {"character": play.draft.speaker.id} | given)


def asked_values(model: type[Params], asked: str) -> Json:
    """From "Skill", "Stealth vs 14" or "Yes! + Baking"."""
    given: Json = {}
    if model.difficulty and (found := _DIFFICULTY.fullmatch(asked)):
        asked, given[model.difficulty] = found[1], int(found[2])
    fields = _rolled_with(model)
    words = asked.split("+", max(len(fields) - 1, 0))
    for name, word in zip(fields, words, strict=False):
        given[name] = _value(model, name, word.strip())
    return given


def _value(model: type[Params], name: str, word: str) -> str:
    """One of a fixed few goes by its label or its key, in any case."""
    choices = _choices(model, name)
    if choices is None:
        return word
    for choice in choices:
        if word and folded(word) in map(folded, (choice.value, choice.label, choice.spoken)):
            return choice.value
    known = listed(choice.label for choice in choices)
    raise Invalid(_("“{word}” is not one of these: {choices}.", word=word, choices=known))


def _rolled_with(model: type[Params]) -> list[str]:
    required = (name for name, field in model.model_fields.items() if field.is_required())
    return list(model.rolled_with) or [name for name in required if name != "character"]


def _choices(model: type[Params], name: str) -> type[Choice] | None:
    kinds = traits(model.model_fields[name])
    return next((k for k in kinds if isinstance(k, type) and issubclass(k, Choice)), None)
