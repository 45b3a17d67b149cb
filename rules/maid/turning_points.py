"""Which entries are a session's turning points."""

from rules.maid.favor.spending import lower_attribute, raise_attribute
from rules.maid.generators.event_rulings import EventState, describe_event, resolve_event
from rules.maid.romance.bonds import end_bond
from rules.maid.session_orders import session_order
from rules.visibility import SeenChange, SeenEntry

ALWAYS = {
    action.name
    for action in (session_order, describe_event, raise_attribute, lower_attribute, end_bond)
}


def memorable(entry: SeenEntry) -> bool:
    """A contest or a find is known by its result, since the GM's yes may be what ends it."""
    result = entry.result
    return (
        entry.action in ALWAYS
        or (entry.action == resolve_event.name and result.get("state") == EventState.PLAYED)
        or _decides_a_contest(entry)
        or ("item" in result and "total" in result)
        or any(map(_starts_a_debt, entry.changes))
    )


def _decides_a_contest(entry: SeenEntry) -> bool:
    """Or a seduction."""
    return any(entry.result.get(field) is not None for field in ("powers", "winner"))


def _starts_a_debt(change: SeenChange) -> bool:
    numbers = isinstance(change.old, int) and isinstance(change.new, int)
    return change.field == "favor" and numbers and change.new < 0 <= change.old
