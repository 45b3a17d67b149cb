"""Only posts and pages keep a :::secret block. Elsewhere it would be shown, so it is refused."""

from rules.errors import Invalid
from rules.log import Change, LogEntry
from rules.people import Sight
from rules.records import Record
from rules.redaction import marks_at, sight_needed
from rules.text import _
from rules.writing.secret_lines import count_marks


def check_note(note: str) -> None:
    if count_marks(note):
        raise _stray("note")


def check_changes(record: Record, changes: list[Change]) -> None:
    for change in () if isinstance(record, LogEntry) else filter(_adds_a_mark, changes):
        if sight_needed(marks_at(type(record), tuple(change.path))) <= Sight.OPEN:
            raise _stray(".".join(change.path))


def _adds_a_mark(change: Change) -> bool:
    marks = count_marks(str(change.new)) if isinstance(change.new, str | list) else 0
    return marks > 0 and marks > count_marks(str(change.old))


def _stray(field: str) -> Invalid:
    message = _("This can't keep a :::secret. Put those lines in a post or a notebook page.")
    return Invalid(message, field=field)
