"""Which entries are a session's turning points."""

from pydantic import ValidationError

from rules.log import APPROVE
from rules.maid.favor.spending import lower_attribute, raise_attribute
from rules.maid.generators.event_rulings import EventState, describe_event, resolve_event
from rules.maid.generators.finds import find_item
from rules.maid.rolls.answers import answer, carry_on
from rules.maid.rolls.contests import start_contest
from rules.maid.rolls.result import Tally
from rules.maid.romance.bonds import end_bond
from rules.maid.romance.seduction import disrupt, seduce
from rules.maid.session_orders import session_order
from rules.visibility import SeenChange, SeenEntry

ALWAYS = {
    action.name
    for action in (session_order, describe_event, raise_attribute, lower_attribute, end_bond)
}
# The GM's yes may be the last thing that a seduction waited for.
MAY_DECIDE = {APPROVE, *(each.name for each in (start_contest, seduce, answer, disrupt, carry_on))}


def memorable(entry: SeenEntry) -> bool:
    return (
        entry.action in ALWAYS
        or entry.carried_out == find_item.name
        or _plays_an_event(entry)
        or _decides_a_contest(entry)
        or any(map(_starts_a_debt, entry.changes))
    )


def _plays_an_event(entry: SeenEntry) -> bool:
    resolved = resolve_event.result_of(entry)
    return resolved is not None and resolved.state is EventState.PLAYED


def _decides_a_contest(entry: SeenEntry) -> bool:
    try:
        return entry.carried_out in MAY_DECIDE and Tally.of(entry).decides_a_contest
    except ValidationError:  # The GM's no to a request holds no tally.
        return False


def _starts_a_debt(change: SeenChange) -> bool:
    numbers = isinstance(change.old, int) and isinstance(change.new, int)
    return change.field == "favor" and numbers and change.new < 0 <= change.old
