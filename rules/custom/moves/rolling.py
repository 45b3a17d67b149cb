"""Making a move."""

from collections.abc import Sequence
from contextlib import nullcontext
from fractions import Fraction
from typing import NamedTuple

from pydantic import Field

from rules.actions import Odds, OtherChance, Result, action
from rules.custom.definition.fields import SheetField
from rules.custom.definition.moves import Move, Outcome
from rules.custom.definition.ruleset import ruleset_of
from rules.custom.moves.attempt import Attempt
from rules.custom.moves.chances import chances_of
from rules.custom.moves.params import MakeMove, fetch_move
from rules.custom.moves.secret_working import SecretWorking
from rules.custom.sheets import AnySheet
from rules.custom.wording import cost_in_words
from rules.dice import Dice, Named, Roll, written
from rules.dice.formulas import read_faces, value_of
from rules.dice.syntax import Labelled, Node, Number, Reading, Reference, rebuilt
from rules.errors import Invalid, Refusal
from rules.library.effects import Casting, Happened, happenings_in_words
from rules.library.mechanics import Effect, EffectKind, Subject
from rules.library.vocabulary import vocabulary_of
from rules.people import ANY_MEMBER, Actor, Role, Sight
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _, number


class MoveMade(Result):
    is_outcome = True

    name: str
    move: str
    outcome: str | None = Field(description="Its label. Null if the GM must judge it.")
    success: bool
    totals: dict[str, int] = Field(description="By roll. Empty if one reads a secret number.")
    working: str = ""
    asked: str = Field("", description="The answers that no roll shows, such as a difficulty.")
    text: str = ""
    happened: list[Happened] = []

    @property
    def consequences(self) -> str:
        return happenings_in_words(self.happened)

    def sentence(self) -> str:
        said = _("{name}, {move}: {working}.") if self.working else _("{name}, {move}.")
        move = f"{self.move} ({self.asked})" if self.asked else self.move
        outcome = self.outcome or _("The GM must judge it")
        ending = "" if outcome.endswith((".", "!", "?")) else "."
        parts = said.format_map(dict(self) | {"move": move}), outcome + ending, self.text
        return " ".join(filter(None, [*parts, self.consequences]))


class Intent(NamedTuple):
    sheet: AnySheet
    targets: list[AnySheet]
    attempt: Attempt


def _prepare(play: Play, params: MakeMove) -> Intent:
    sheet, move = play.own(AnySheet, params.character), fetch_move(play, params.move)
    targets = [play.get(AnySheet, each) for each in dict.fromkeys(params.targets)]
    if move.needs_a_target and not targets:
        raise Invalid(_("{name} needs a target.", name=move.label), field="targets")
    if move.reads_a_target and len(targets) > 1:
        raise Invalid(_("{name} has one target.", name=move.label), field="targets")
    blueprint, first = ruleset_of(play).blueprint, next(iter(targets), None)
    if move.cost:
        _check_affordable(sheet, move.label, blueprint.fields[move.cost.field], move.cost.amount)
    return Intent(sheet, targets, Attempt.of(move, blueprint, sheet, params.asks, first))


def _check_affordable(sheet: AnySheet, move: str, field: SheetField, amount: int) -> None:
    if int(sheet.values[field.key]) - amount < max(field.least, 0):
        message = _("{move} costs {amount} {number}, and {name} has too little.")
        raise Refusal(message.format(move=move, amount=amount, number=field.label, name=sheet.name))


def _payment(move: Move) -> list[Effect]:
    if move.cost is None:
        return []
    by = str(-move.cost.amount)
    return [Effect(do=EffectKind.CHANGE, field=move.cost.field, by=by, on=Subject.SELF)]


class _Consequences(Casting):
    """What befalls a secret field leaves no dice on the log, and the GM's leaves no word."""

    def one(self, effect: Effect, subject: Sheet, target: Sheet) -> Happened:
        needed = subject.sight_for_number(effect.field) if effect.field else Sight.OPEN
        if needed is Sight.OPEN:
            return super().one(effect, subject, target)
        play, dice = self.play, self.play.dice
        if needed is Sight.GM and not play.actor.is_gm:
            play.dice = Dice()  # Asking her to type its dice would tell her of it.
        with play.dice.off_the_log():
            happened = super().one(effect, subject, target)
        play.dice = dice
        return happened.model_copy(update={"words": ""}) if needed is Sight.GM else happened


@action("custom/move", _("Make a move"), rolls=True)
def make_move(play: Play, params: MakeMove) -> MoveMade:
    """Make a move's rolls in order, take the first outcome that holds, and have its effects.

    `asks` maps each ask's key to a number, or to a field's key where it asks which stat.
    """
    sheet, targets, attempt = _prepare(play, params)
    is_open = _is_open(attempt, sheet)
    may_read = attempt.may_read(play.actor, list(attempt.move.deciding))
    if play.dice.typed is not None and not attempt.may_read(play.actor, attempt.rolls):
        raise Refusal(_("That roll reads a secret, so Bellpull must make it."), field="dice")
    made = MoveMade(
        name=sheet.name, move=attempt.move.label, outcome=None, success=False, totals={}
    )
    made.asked = _asked(attempt)
    try:
        with nullcontext() if is_open else play.dice.off_the_log():
            rolls, outcome = _roll(play, attempt)
    except (Invalid, Refusal) as fault:
        if may_read:
            raise Refusal(f"{attempt.move.label}: {fault.detail}") from None
        # A refusal leaves no entry, so it would be a free way to test a secret number.
        play.add(SecretWorking(name=sheet.name, text=fault.detail), in_brief=True)
        return made
    totals = {name: roll.total for name, roll in rolls.items()}
    working = "; ".join(f"{roll.working} = {number(roll.total)}" for roll in rolls.values())
    if is_open:
        made.totals, made.working = totals, working
    else:
        owner = Actor(sheet.owner or "", "", Role.PLAYER)
        reader = sheet.owner if attempt.may_read(owner, attempt.rolls) else None
        play.add(SecretWorking(name=sheet.name, text=working, reader=reader), in_brief=True)
    more = attempt.names | {name: Named(name, total) for name, total in totals.items()}
    consequences = _Consequences(play, sheet, attempt.move.label, more)
    # First, so that an outcome which gives some back isn't stopped by the field's limit.
    happened = consequences.run(_payment(attempt.move), [])
    happened += consequences.run(outcome.effects, targets)
    made.outcome, made.success, made.text = outcome.label, outcome.success, outcome.text
    made.happened = [each for each in happened if each.words]
    return made


def _asked(attempt: Attempt) -> str:
    in_rolls = {name for each in attempt.rolls for name in each.names}
    unshown = (a for a in attempt.move.asks if a.key not in {*in_rolls, *attempt.sources})
    return ", ".join(f"{each.label} {number(attempt.names[each.key].amount)}" for each in unshown)


def _is_open(attempt: Attempt, sheet: AnySheet) -> bool:
    """An open roll shows its roller's numbers, as in any game, but no secret field."""
    used = (attempt.sources.get(name) for each in attempt.rolls for name in each.names)
    return all(
        (Sight.OPEN if whose is sheet else whose.sight(ANY_MEMBER)) >= whose.sight_for_number(key)
        for whose, key in filter(None, used)
    )


def _roll(play: Play, attempt: Attempt) -> tuple[dict[str, Roll], Outcome]:
    attempt.check_numbers()
    rolls: dict[str, Roll] = {}
    totals: dict[str, int] = {}
    for name in attempt.move.rolls:
        label = name.replace("_", " ").capitalize() if len(attempt.move.rolls) > 1 else ""
        rolls[name] = play.dice.number_or_roll(attempt.roll(name, totals), label)
        totals[name] = rolls[name].total

    def read(reading: Reading) -> int:
        numbers = {name: each.amount for name, each in attempt.names.items()} | totals
        bounds = [value_of(each, numbers.__getitem__) for each in reading.bounds]
        kept = [die.value for die in rolls[reading.roll.name].dice if die.kept]
        return read_faces(reading.how, bounds, kept)

    return rolls, attempt.outcome(totals, read)


@make_move.odds
def move_odds(play: Play, params: MakeMove) -> Odds:
    attempt = _prepare(play, params).attempt
    odds = _odds_of(play, attempt)
    odds.notes = [*filter(None, [cost_in_words(vocabulary_of(play), attempt.move)]), *odds.notes]
    return odds


def _odds_of(play: Play, attempt: Attempt) -> Odds:
    working = _working(attempt) if attempt.may_read(play.actor, attempt.rolls) else ""
    if not attempt.may_read(play.actor, list(attempt.move.deciding)):
        return Odds(chance=None, working=working, notes=[_("Its odds rest on a secret.")])
    attempt.check_numbers()
    try:
        chances = chances_of(attempt)
    except Invalid as fault:
        why = _("It has no exact odds. {why}", why=fault.detail)
        return Odds(chance=None, working=working, notes=[why])
    return Odds(
        chance=_of_success(attempt.move.outcomes, chances),
        working=working,
        others=[OtherChance(label=label, chance=chance) for label, chance in chances.items()],
    )


def _working(attempt: Attempt) -> str:
    """An earlier roll's total is not known yet, so it stays as its name."""

    def known(node: Node) -> Node | None:
        found = attempt.names.get(node.name) if isinstance(node, Reference) else None
        return found and Labelled(Number(found.amount), found.label)

    return "; ".join(written(rebuilt(each.root, known)) for each in attempt.rolls)


def _of_success(outcomes: Sequence[Outcome], chances: dict[str, Fraction]) -> Fraction | None:
    successes = [chances[each.label] for each in outcomes if each.success]
    return sum(successes, Fraction(0)) if successes else None
