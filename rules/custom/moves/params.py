"""What a move is asked with, in the API and in forms."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field
from pydantic.fields import FieldInfo

from rules.actions import Params
from rules.custom.definition.blueprint import Blueprint
from rules.custom.definition.checking import stats_for, within
from rules.custom.definition.fields import EITHER, Key
from rules.custom.definition.moves import MOST_ASKS, Ask, AskType, Move
from rules.custom.definition.ruleset import ruleset_of
from rules.custom.moves.attempt import checked_answer, checked_answers
from rules.custom.sheets import AnySheet
from rules.errors import Invalid
from rules.fields import (
    CharacterId,
    Declared,
    Json,
    Mark,
    Name,
    Option,
    Options,
    OwnCharacterId,
    Signed,
)
from rules.library.vocabulary import key_in
from rules.play import Play
from rules.text import _, listed, number

WHOLE_NUMBER = re.compile(r"-?[0-9]{1,7}")
MOST_WAYS = 30  # for one move, as each stat that it asks for multiplies them


def find_move(play: Play, name: object) -> Move | None:
    """By its key or its label."""
    moves = {each.key: each for each in ruleset_of(play).definition.moves}
    return moves.get(key_in({k: each.label for k, each in moves.items()}, str(name or "")) or "")


def fetch_move(play: Play, name: str) -> Move:
    if move := find_move(play, name):
        return move
    message = _("This game has no move named “{name}”.", name=name)
    if labels := [each.label for each in ruleset_of(play).definition.moves]:
        message += " " + _("It could be {names}.", names=listed(labels))
    raise Invalid(message, field="move")


def _moves(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    return [Option(each.key, each.label) for each in ruleset_of(play).definition.moves]


def _targets(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
    move = find_move(play, values.get("move"))
    known = play.in_cast_order(play.visible(AnySheet)) if move and move.needs_a_target else ()
    return [Option(each.id, each.name) for each in known]


def _for_a_form(ask: Ask) -> FieldInfo:
    def stats(play: Play, values: Mapping[str, Any]) -> Iterable[Option]:
        sheet = play.find(AnySheet, str(values.get("character")))
        numbers = sheet.named_numbers() if sheet and sheet.may_edit(play.actor) else {}
        for field in stats_for(ask, ruleset_of(play).blueprint):
            level = numbers.get(field.key)
            yield Option(
                field.key, f"{field.label} {number(level.amount)}" if level else field.label
            )

    annotation: Any = Signed if ask.type is AskType.NUMBER else Annotated[str, Options(stats)]
    usual = ask.default or (0 if ask.type is AskType.NUMBER else None)
    return FieldInfo.from_annotated_attribute(annotation, Field(usual, title=ask.label))


def _ways_to_write(move: Move, blueprint: Blueprint) -> list[str]:
    """Each is whole: it answers the move's questions, up to the last stat that must be chosen."""
    ways, usual = [move.label], ""
    for ask in move.asks:
        if ask.type is AskType.NUMBER:
            usual += f" + {ask.default or 0}"
        elif ask.default:
            usual += f" + {blueprint.fields[str(ask.default)].label}"
        else:
            stats = [each.label for each in stats_for(ask, blueprint)]
            ways = [f"{way}{usual} + {stat}" for way in ways for stat in stats][:MOST_WAYS]
            usual = ""
    return ways


class MakeMove(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    move: Annotated[Name, Options(_moves)] = Field(title=_("Move"))
    asks: dict[Key, Annotated[Signed | Name, EITHER]] = Field(
        {}, max_length=MOST_ASKS, title=_("It asks")
    )
    targets: Annotated[list[Annotated[CharacterId, Options(_targets)]], Mark.NOT_REQUESTED] = Field(
        [], max_length=100, title=_("On")
    )

    @classmethod
    def declared_keys(cls, play: Play, values: Json) -> Declared:
        moves = ruleset_of(play).definition.moves  # A form picks a lone one by itself.
        move = moves[0] if len(moves) == 1 else find_move(play, values.get("move"))
        return {"asks": {each.key: _for_a_form(each) for each in (move.asks if move else ())}}

    @classmethod
    def check_words(cls, play: Play) -> list[str]:
        ruleset = ruleset_of(play)
        moves = ruleset.definition.moves
        return [words for move in moves for words in _ways_to_write(move, ruleset.blueprint)]

    @classmethod
    def as_written(cls, play: Play, given: Json) -> Json:
        """In "Haggle + Nerve + 2", what follows the move answers its questions, in order."""
        name, *words = (each.strip() for each in given["move"].split("+"))
        if whole := find_move(play, given["move"]):
            return {"move": whole.key}
        move, blueprint = fetch_move(play, name), ruleset_of(play).blueprint
        if len(words) > len(move.asks):
            raise Invalid(_("{move} doesn't ask for “{key}”.", move=move.label, key=words[-1]))
        answers = (int(each) if WHOLE_NUMBER.fullmatch(each) else each for each in words)
        asked = zip(move.asks, answers, strict=False)
        asks = {ask.key: checked_answer(ask, blueprint, each) for ask, each in asked}
        return {"move": move.key, "asks": asks}

    @classmethod
    def as_requested(cls, play: Play, given: Json) -> tuple[str, bool]:
        if "move" not in given:
            return "", False
        blueprint, asks = ruleset_of(play).blueprint, given.get("asks", {})
        with within("params"):
            move = fetch_move(play, given["move"])
            asked = move.model_copy(update={"asks": [a for a in move.asks if a.key in asks]})
            answers = checked_answers(asked, blueprint, asks)
        said = (
            blueprint.fields[n].label
            if isinstance(n := answers[a.key], str)
            else f"{a.label} {number(n)}"
            for a in asked.asks
        )
        return ", ".join([move.label, *said]), asked == move and not move.needs_a_target
