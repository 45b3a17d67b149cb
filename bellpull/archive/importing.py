"""Makes a campaign from an export.

It is saved in short transactions, so that play goes on elsewhere. Until the last of them it counts
as deleted and has no members, so nobody can reach it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import IO, Any, TypeVar

from django.db import DatabaseError
from django.utils import timezone
from django.utils.translation import gettext as _

from bellpull.archive import format
from bellpull.archive.checking import check_entry, checked_record, validated
from bellpull.archive.pictures import save_pictures, save_portraits
from bellpull.archive.renaming import new_character_id, renamed
from bellpull.archive.trial_render import trial_render
from bellpull.archive.unpacking import Unpacker, read_json
from bellpull.models import User
from campaigns.ids import new_id
from campaigns.library.starters import add_starters
from campaigns.limits import MOST_CAMPAIGNS, MOST_RECORDS, check_room
from campaigns.models import Campaign, Document, Entry, ImportProgress, Membership, Record
from campaigns.models.notebook import index_pages
from campaigns.play.access import Seat
from campaigns.transactions import writing
from campaigns.trash.restoring import erase
from campaigns.zips import blaming
from characters.models import Character
from rules.campaign import CampaignState, Member
from rules.common.approval import Deferred
from rules.errors import Invalid, TooLarge
from rules.games import GAMES
from rules.holdings import Held
from rules.log import Change, LogEntry
from rules.people import Role
from rules.sheets import Sheet

T = TypeVar("T")
Report = Callable[[int, int], None]  # hears how many of the log's entries are saved, of how many

MOST_ROWS = 500_000  # characters and records, deleted ones included
# Of a kind that is made by hand. Undo and restore can bring back more than can be made.
MOST_STANDING = 5 * MOST_RECORDS
BATCH_BYTES = 2**19
STALLED_AFTER = timedelta(minutes=2)  # Its server must have died.


@dataclass(frozen=True)
class Imported:
    seat: Seat
    players: dict[str, list[str]]  # who played whom, by name, for handing them out again


def import_campaign(
    account: User, file: IO[bytes] | None, report: Report = lambda done, total: None
) -> Imported:
    if file is None:
        raise Invalid(_("Choose a campaign's zip first."), field="file")
    check_room(account.memberships.filter(campaign__deleted_at=None), MOST_CAMPAIGNS, _("campaign"))
    job = _Import(account, Unpacker(file), report)
    try:
        return job.run()
    except BaseException:
        with suppress(DatabaseError):  # On a full disk, say. `purge` gets it later.
            erase(job.campaign.id)
        raise


def progress_of(account: User) -> dict[str, int]:
    """Of its latest import, how many entries are saved. Empty unless one has reached its log."""
    running = ImportProgress.objects.filter(
        account=account, updated_at__gt=timezone.now() - STALLED_AFTER
    )
    found = running.order_by("campaign__created_at").values_list("done", "campaign__seq").last()
    return {"done": found[0], "total": found[1]} if found else {}


class _Import:
    def __init__(self, account: User, source: Unpacker, report: Report) -> None:
        self.account, self.source, self.report = account, source, report
        with blaming(format.MANIFEST):
            self.manifest = _read_manifest(source.read(format.MANIFEST))
        self.game = GAMES[self.manifest.game]
        self.campaign = Campaign(game=self.game.key, seq=self.manifest.entries)
        self.portraits = source.portraits()
        self.players: dict[str, list[str]] = {}
        self.standing: Counter[str] = Counter()
        self.last_seq = 0
        self.readers: defaultdict[str, str] = defaultdict(
            new_id
        )  # the stranger who stands for each

        self.ids = {self.manifest.campaign.id: self.campaign.id}
        self.kinds = {self.campaign.id: CampaignState.stored_as}
        self._name_records()
        self.ids |= {
            old: new_id() for old in (*self.portraits, *source.pictures()) if old not in self.ids
        }
        # No id in a zip may stand for an account here, or a zip could speak for anyone.
        # In the log each member becomes a stranger; in records, the importer takes their place.
        members = self.manifest.members
        self.ids_in_log = {member.id: new_id() for member in members} | self.ids
        self.ids_in_records = {member.id: account.id for member in members} | self.ids
        self.members = {member.id: member for member in members}
        self.old_gms = [self.ids_in_log[each.id] for each in members if each.role is Role.GM]

    def run(self) -> Imported:
        with blaming(format.MANIFEST):
            self._fill(self.campaign, self.manifest.campaign)
        self.campaign.created_at = self.campaign.deleted_at = timezone.now()
        with writing():
            self.campaign.save(force_insert=True)
        for characters in self._batches(format.CHARACTERS, self._character):
            with writing():
                Character.objects.bulk_create(characters)
        for records in self._batches(format.RECORDS, self._record):
            with writing():
                Record.objects.bulk_create(records)
                index_pages(records)
        self._check_counts()
        with writing():
            add_starters(Record.objects, self.campaign.id, self.game)
        save_pictures(self.source, self.campaign, self.account.id, self.ids)
        save_portraits(self.source, self.ids, self.kinds)
        self._save_log()
        self.campaign.deleted_at = None
        trial_render(self.campaign, self.account)
        return Imported(self._open(), self.players)

    def _name_records(self) -> None:
        """A first pass, since a record may refer to one that comes later."""
        for name in (format.CHARACTERS, format.RECORDS):
            for place, line in self.source.lines(name):
                with blaming(place):
                    stored = validated(format.Stored, read_json(line))
                    is_sheet = stored.stored_as == Sheet.stored_as
                    if is_sheet != (name == format.CHARACTERS) or stored.stored_as in (
                        CampaignState.stored_as,
                        Member.stored_as,
                        LogEntry.stored_as,
                    ):
                        raise Invalid(_("That kind of record doesn't belong in this file."))
                    if stored.id in self.ids:
                        raise Invalid(_("An earlier record has the same id."))
                    if len(self.ids) > MOST_ROWS:
                        raise TooLarge(_("The limit is %(limit)d records.") % {"limit": MOST_ROWS})
                    self.game.model(stored.stored_as, stored.data)
                new = self.ids[stored.id] = new_character_id(stored.id) if is_sheet else new_id()
                self.kinds[new] = stored.stored_as

    def _batches(self, name: str, build: Callable[[Any], T]) -> Iterator[list[T]]:
        batch, size = [], 0
        for place, line in self.source.lines(name):
            with blaming(place):
                batch.append(build(read_json(line)))
            size += len(line)
            if size > BATCH_BYTES:
                yield batch
                batch, size = [], 0
        yield batch

    def _character(self, line: Any) -> Character:
        stored = validated(format.Stored, line)
        portrait = stored.data.get("portrait")
        if portrait is not None and self.portraits.get(str(portrait), [""])[0] != stored.id:
            raise Invalid(_("This character's portrait is missing from the zip."))
        owner = self.members.get(str(stored.data.get("owner")))
        stored.data["owner"] = self.account.id if owner and owner.role is Role.GM else None
        if owner and owner.role is not Role.GM:
            stored.data["former_player"] = owner.name
        character = Character(campaign=self.campaign)
        self._fill(character, stored)
        if character.data["former_player"] and not stored.deleted_at:
            self.players.setdefault(character.data["former_player"], []).append(character.name)
        return character

    def _record(self, line: Any) -> Record:
        stored = validated(format.Stored, line)
        if stored.stored_as == Deferred.stored_as:
            stored.data["by"] = self.account.id  # even if whoever asked had left
        record = Record(campaign=self.campaign)
        self._fill(record, stored)
        return record

    def _fill(self, document: Document, stored: format.Stored) -> None:
        stored = stored.model_copy(update={"data": renamed(stored.data, self.ids_in_records)})
        exists = stored.deleted_at is None
        document.fill(Held(checked_record(self.game, stored), None, exists, exists))
        document.id, document.version = self.ids[stored.id], stored.version
        document.created_at, document.deleted_at = stored.created_at, stored.deleted_at
        self.standing[stored.stored_as] += exists

    def _check_counts(self) -> None:
        for kind, model in (self.game.all_records | {Sheet.stored_as: Sheet}).items():
            names = {"noun": _(model.noun), "limit": MOST_STANDING}
            if model.single and self.standing[kind] != 1:
                raise Invalid(_("A campaign has exactly one %(noun)s.") % names, field="file")
            by_hand = model is Sheet or (model.route and not model.read_only)
            if by_hand and self.standing[kind] > MOST_STANDING:
                message = _("There is no room for another %(noun)s: the limit is %(limit)d.")
                raise TooLarge(message % names, field="file")

    def _save_log(self) -> None:
        progress = ImportProgress(campaign=self.campaign, account=self.account)
        for entries in self._batches(format.LOG, self._entry):
            with writing():
                progress.done = self.last_seq
                progress.save()
                Entry.objects.add_all(entries)
            self.report(self.last_seq, self.campaign.seq)
        if self.last_seq != self.campaign.seq:
            message = _("%(name)s holds %(found)d entries, and should hold %(wanted)d.")
            counts = {"name": format.LOG, "found": self.last_seq, "wanted": self.campaign.seq}
            raise Invalid(message % counts, field="file")

    def _entry(self, line: Any) -> Entry:
        entry = validated(LogEntry, renamed(line, self.ids_in_log))
        self.last_seq += 1
        if entry.seq != self.last_seq:
            raise Invalid(_("Entry %(seq)d should come next.") % {"seq": self.last_seq})
        check_entry(self.game, entry, self.kinds, self.campaign.seq)
        self._disown(entry)
        row = Entry(campaign_id=self.campaign.id)
        row.fill(entry)
        return row

    def _disown(self, entry: LogEntry) -> None:
        """Names stay. What was for some eyes only is now for the GM's."""
        entry.imported, entry.by, entry.glimpses = True, None, {}
        entry.readers = {self.readers[each]: name for each, name in entry.readers.items()}
        for change in entry.changes:
            change.only = change.only and []
            if change.kind == LogEntry.stored_as and change.path[0] == "readers":
                self._disown_readers(change)
            # Undo would put this back, and an owner must be an account here.
            if change.kind == Sheet.stored_as and change.path[0] == "owner":
                change.old, change.new = (
                    self.account.id if each in self.old_gms else None
                    for each in (change.old, change.new)
                )

    def _disown_readers(self, change: Change) -> None:
        """Or undoing a reveal could whisper to an account here."""
        change.path[1:] = [self.readers[each] for each in change.path[1:]]
        change.old, change.new = (
            {self.readers[k]: name for k, name in each.items()} if isinstance(each, dict) else each
            for each in (change.old, change.new)
        )

    def _open(self) -> Seat:
        campaign = self.campaign
        with writing():
            campaign.save(update_fields=["deleted_at"])
            ImportProgress.objects.filter(campaign=campaign).delete()
            membership = Membership.objects.create(
                campaign=campaign,
                account=self.account,
                role=Role.GM,
                read_seq=campaign.seq,
                emailed_seq=campaign.seq,
            )
        return Seat.of(membership)


def _read_manifest(content: bytes) -> format.Manifest:
    given = renamed(read_json(content), {})
    if not isinstance(given, dict) or given.get("format") != format.FORMAT:
        raise Invalid(_("This is not a campaign that Bellpull exported."))
    if given.get("version") != format.VERSION:
        message = _("This server reads version %(version)d of the format. It may need upgrading.")
        raise Invalid(message % {"version": format.VERSION})
    manifest = validated(format.Manifest, given)
    if manifest.game not in GAMES:
        raise Invalid(_("This server has no game named “%(game)s”.") % {"game": manifest.game})
    if manifest.campaign.stored_as != CampaignState.stored_as:
        raise Invalid(_("That kind of record doesn't belong in this file."))
    return manifest
