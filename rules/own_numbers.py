"""A roll made as a character can use her @names. It never shows one to those who can't read it."""

from collections.abc import Collection

from rules.dice import Expression, bound
from rules.errors import Invalid, Refusal
from rules.people import ANY_MEMBER, Sight
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _


def with_numbers(play: Play, expression: Expression, sheet: Sheet | None) -> Expression:
    if not expression.references:
        return expression
    if sheet is None:
        raise Invalid(_("An @name is a number on a sheet. Choose who is rolling."))
    sight, numbers = sheet.sight(play.actor), sheet.named_numbers()
    return bound(
        expression, {k: v for k, v in numbers.items() if sight >= sheet.sight_for_number(k)}
    )


def readers_of(expression: Expression, sheet: Sheet) -> set[str] | None:
    """Who may see its working beside the GMs, or None if every member may."""
    needed = max(map(sheet.sight_for_number, expression.names), default=Sight.NOTHING)
    if sheet.sight(ANY_MEMBER) >= needed:
        return None
    return {sheet.owner} if sheet.owner and needed < Sight.GM else set()


def keep_secret(play: Play, expression: Expression, sheet: Sheet | None) -> None:
    if sheet and (readers := readers_of(expression, sheet)) is not None:
        play.restrict(
            readers, why=_("It uses a number of {name}'s that is secret.", name=sheet.name)
        )


def refuse_to_show(expression: Expression, sheet: Sheet, to: Collection[str] | None) -> None:
    """`to` are the players who would see it, or None for them all."""
    allowed = readers_of(expression, sheet)
    if allowed is not None and (to is None or not allowed.issuperset(to)):
        message = _("That would show a number of {name}'s that is secret. Put it in a :::secret.")
        raise Refusal(message.format(name=sheet.name))
