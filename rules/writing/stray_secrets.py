"""Only posts and pages keep a :::secret block. Elsewhere it would be shown, so it is refused."""

from rules.errors import Invalid
from rules.log import Change, LogEntry
from rules.people import Sight
from rules.records import Record
from rules.redaction import marks_at, sight_needed
from rules.text import _
from rules.writing.secret_lines import count_marks


def check_text(text: object, field: str, before: object = "") -> None:
    if (marks := count_marks(str(text))) and marks > count_marks(str(before)):
        message = _("This can't keep a :::secret. Put those lines in a post or a notebook page.")
        raise Invalid(message, field=field)


def check_changes(record: Record, changes: list[Change]) -> None:
    for change in () if isinstance(record, LogEntry) else changes:
        is_text = isinstance(change.new, str | list)
        if is_text and sight_needed(marks_at(type(record), tuple(change.path))) <= Sight.OPEN:
            check_text(change.new, ".".join(change.path), change.old)
