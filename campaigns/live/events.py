"""One entry, as a stream sends it to a bot or to a page."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from django.template.loader import render_to_string

from campaigns.models import Campaign
from rules.fields import Json
from rules.imports.old_threads import import_thread
from rules.log import Audience, Change, LogEntry, target
from rules.notebook.directory import Directory
from rules.people import Actor, Sight
from rules.sheets import Sheet
from rules.visibility import SeenChange, SeenEntry, see_entry

MOST_AMENDED = 50  # that are sent along with one entry. Past that, the page reloads.
# An entry's fields that all its readers see. Not `secrets`, whose edits must leave no trace.
IN_THE_OPEN = {"text", "result", "history", "deleted", "scene", "reactions"}


def amended_by(entry: LogEntry | SeenEntry) -> list[str]:
    changes: Sequence[Change | SeenChange] = entry.changes
    return list(dict.fromkeys(each.id for each in changes if each.kind == LogEntry.stored_as))


def _lets_in_or_out(change: Change, reader: Actor) -> bool:
    """Whether it makes an earlier entry the reader's to read, or no longer."""
    if change.kind != LogEntry.stored_as:
        return False
    if change.path == ["audience"]:
        return Audience.EVERYONE in (change.old, change.new)
    return change.path == ["readers", reader.id]


def _of_records(changes: Sequence[Change | SeenChange]) -> int:
    return sum(each.kind != LogEntry.stored_as for each in changes)


def api_event(entry: LogEntry, reader: Actor) -> str:
    seen = see_entry(entry, reader)
    # ASCII only: some clients split lines at characters that JSON would leave bare.
    return json.dumps(seen.model_dump(mode="json")) if seen else ""


@dataclass(frozen=True)
class PageEvents:
    campaign: Campaign
    reader: Actor
    following: str
    earlier: dict[str, LogEntry]
    directory: Directory | None = None

    def event(self, entry: LogEntry) -> str:
        """The entry's HTML, that of the entries which it amended, and the records it changed."""
        seen = see_entry(entry, self.reader)
        touched = sorted({target(each.kind, each.id) for each in seen.changes}) if seen else []
        # An unseen change can still alter what this reader gets, as a character's hiding does.
        if _of_records(seen.changes if seen else ()) < _of_records(entry.changes):
            touched.append("*")
        turned = [each.id for each in entry.changes if _lets_in_or_out(each, self.reader)]
        turned += [each.id for each in entry.changes if self._shows(each)]
        if seen is None and not turned:
            return json.dumps({"touched": touched}) if touched else ""
        seqs = list(dict.fromkeys([*(amended_by(seen) if seen else ()), *turned]))
        sent = [self.earlier[seq] for seq in seqs if seq in self.earlier]
        amended = [self._drawn(each, see_entry(each, self.reader)) for each in sent]
        for each in self.earlier.values():
            if str(each.reply_to) in seqs and (reply := see_entry(each, self.reader)):
                amended.append(self._drawn(each, reply))
        # An old thread's posts come and go all at once.
        has_a_thread = any(each.action == import_thread.name for each in (entry, *sent))
        rest = {
            "amended": amended,
            "reload": has_a_thread or len(sent) < len(seqs),
            "touched": touched,
        }
        return json.dumps(self._drawn(entry, seen) | rest)

    def _shows(self, change: Change) -> bool:
        """An edit or an undo may be secret, though the entry that it changes is not."""
        earlier = self.earlier.get(change.id) if change.kind == LogEntry.stored_as else None
        if earlier is None:
            return False
        if change.path == ["undone_by"]:
            return see_entry(earlier, self.reader) is not None
        return change.path[0] in IN_THE_OPEN and earlier.sight(self.reader) >= Sight.OPEN

    def _drawn(self, entry: LogEntry, seen: SeenEntry | None) -> Json:
        if seen is None or seen.quiet:
            return {"seq": entry.seq, "html": ""}
        context = {"entry": seen, "campaign": self.campaign, "is_gm": self.reader.is_gm}
        context |= {"reader": self.reader, "directory": self.directory}
        return {
            "seq": entry.seq,
            "html": render_to_string("log/entry.html", context).strip(),
            "scene": seen.scene,
            "followed": self._is_followed(entry, seen),
        }

    def _is_followed(self, entry: LogEntry, seen: SeenEntry) -> bool:
        """Whether `read_log` would list it in that character's history."""
        if target(Sheet.stored_as, self.following) not in entry.about:
            return False
        glimpse = entry.glimpses.get(self.reader.id)
        own = glimpse.characters if glimpse else []
        return seen.whole or self.following in (seen.character, *own)
