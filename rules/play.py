"""What a rule is handed: the campaign's state, who is acting, the dice and the time.

Records load on demand. A rule changes them in place, and the engine works out the rest.
"""

from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from rules.alphabet import alphabetical
from rules.campaign import CampaignState, Member, Scene
from rules.dice import Dice
from rules.discretion import as_known
from rules.draft import Draft, shared_in
from rules.errors import Forbidden, Invalid, Refusal, Unknown
from rules.fields import Json, Model
from rules.holdings import Held, Holdings
from rules.house_rules import HouseRules
from rules.log import Audience, LogEntry, target
from rules.people import Actor, Role, Sight
from rules.records import Prompt, Record
from rules.sheets import Sheet
from rules.store import Store
from rules.text import _
from rules.visibility import Seen

if TYPE_CHECKING:
    from rules.game import Game

__all__ = ["Draft", "Held", "Play"]  # The first release had all three here.

H = TypeVar("H", bound=HouseRules)
M = TypeVar("M", bound=Model)
R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=Sheet)


class Play(Holdings):
    def __init__(
        self, store: Store, game: "Game", actor: Actor, now: datetime, *, seq: int = 0
    ) -> None:
        super().__init__(store, game)
        self.actor = actor
        self.now = now
        self.seq = seq  # of the entry that this play will leave
        self.dice = Dice()
        self.draft = Draft()
        self.scene_id: str | None = None  # that of the request, or of what it answers
        self.following: str | None = None  # failing that, the scene where its character is
        self.continues = False  # it answers something in its scene
        self.approved = False
        self.names_unchecked = False  # what it makes may name things that this campaign lacks
        self.sent: Json = {}  # the values of an edit by hand, with those that it left unchanged
        self._house_rules: tuple[Json | None, HouseRules | None] = None, None

    def fork(self) -> "Play":
        """A fresh play on the stored state, to try things on."""
        return Play(self.store, self.game, self.actor, self.now, seq=self.seq)

    # Fetching what a request names. These check who is asking.

    def get(self, model: type[R], record_id: str) -> R:
        """A record that the actor knows of. Naming a hidden one makes the entry secret."""
        record = self.get_any(model.stored_as, record_id)
        if not isinstance(record, model):
            raise Invalid(_("{name} is not a {noun}.", name=record.title, noun=_(model.noun)))
        return record

    def get_any(self, stored_as: str, record_id: str) -> Record:
        record = self.find_any(stored_as, record_id)
        if record is None or not record.sight(self.actor):
            raise Unknown(_("There is no such {noun} in this campaign.", noun=stored_as))
        self.draft.named[target(stored_as, record.id)] = record
        return record

    def own(self, model: type[S], record_id: str) -> S:
        """A character that the actor may act for. The first one speaks the entry."""
        sheet = self.get(model, record_id)
        if not sheet.may_edit(self.actor):
            raise Forbidden(_("Only {name}'s player or the GM can do that.", name=sheet.name))
        self.speak_as(sheet)
        return sheet

    def entry(self, seq: int, *, action: str = "") -> LogEntry:
        """An earlier entry to build on. What follows stays in its scene, and as secret."""
        entry = self.get(LogEntry, str(seq))
        if entry.sight(self.actor) < Sight.OPEN:
            raise Refusal(_("That roll was blind, so only the GM can act on it."))
        if action and entry.action != action:
            raise Refusal(_("Entry {seq} is not that kind of entry.", seq=seq))
        if entry.undone_by:
            raise Refusal(_("Entry {seq} was undone by entry {by}.", seq=seq, by=entry.undone_by))
        self.stay_in(entry.scene)
        if entry.is_secret:
            shared = shared_in(entry.scene) in entry.about and self.scene_id == entry.scene
            confided = self.draft.confided or not shared
            why = "" if shared else _("It follows from something secret.")
            self.restrict({*entry.readers, *filter(None, [entry.by])}, entry.audience, why=why)
            self.draft.confided = confided
        return entry

    # Fetching for the rules' own use. Like those of `Holdings`, these see what is hidden too.

    def member(self, account_id: str | None) -> Member | None:
        return self.find(Member, account_id)

    @property
    def campaign(self) -> CampaignState:
        # By id, so that the action which deletes the campaign can still leave its entry.
        held = self.hold(CampaignState.stored_as, self.store.campaign_id)
        assert held is not None
        assert isinstance(held.record, CampaignState)
        return held.record

    def settings(self, model: type[M]) -> M:
        """The campaign's settings, as the game declared them."""
        assert isinstance(self.campaign.settings, model)
        return self.campaign.settings

    def house_rules(self, model: type[H]) -> H:
        with self.reading_only(CampaignState, "house_rules"):
            changes = self.campaign.house_rules
        if self._house_rules[0] is not changes:  # Every sheet that is loaded asks.
            self._house_rules = changes, model.with_changes(changes)
        assert isinstance(self._house_rules[1], model)
        return self._house_rules[1]

    @property
    def scene(self) -> Scene | None:
        return self.find(Scene, self.place)

    @property
    def place(self) -> str | None:
        """The id of the scene that the entry belongs to, so far."""
        return self.scene_id or self.following or self.campaign.scene

    @property
    def private_scene(self) -> Scene | None:
        """The entry's scene, if it is private. The current one never is, and needs no reading."""
        held = self.hold(Scene.stored_as, own) if (own := self.scene_id or self.following) else None
        scene = held.record if held else None
        return scene if isinstance(scene, Scene) and scene.private else None

    def whereabouts(self, sheet: Sheet) -> str | None:
        """A character's scene. Until her player knows of that, it is the current one."""
        scene = self.find(Scene, sheet.scene)
        if scene is None:
            return self.campaign.scene
        player = self.players.get(sheet.owner or "") if scene.is_secret else None
        known = scene.sight(self.actor) and (player is None or scene.admits(player))
        return scene.id if known else self.campaign.scene

    def _bring_up_to_date(self, held: Held) -> None:
        record = held.record
        if record.follow_rules(self):
            held.stored = record.stored()
        if held.exists and record.catch_up(self):
            held.caught_up = record.stored()

    # Reading for pages and the API.

    def show(self, record: Record) -> Seen:
        return Seen(as_known(self, record), self.actor)

    def visible(self, model: type[R]) -> list[R]:
        return [record for record in self.all(model) if record.sight(self.actor)]

    def reading_only(self, model: type[Record], *fields: str) -> AbstractContextManager[None]:
        """Within it, a page reads just these fields, so a change to another doesn't redraw it."""
        return nullcontext()

    def controlled(self) -> list[Sheet]:
        """The characters that the actor may act for."""
        return [sheet for sheet in self.all(Sheet) if sheet.may_edit(self.actor)]

    @cached_property
    def players(self) -> dict[str, Member]:
        """By id, the members who are not GMs."""
        return {each.id: each for each in self.all(Member) if each.role is not Role.GM}

    @cached_property
    def player_characters(self) -> list[Sheet]:
        """Who "everyone" is, when the GM asks or awards: no pets, and nobody's who only watches."""
        return list(filter(self.is_player_character, self.all(Sheet)))

    def is_player_character(self, sheet: Sheet) -> bool:
        player = self.players.get(sheet.owner or "")
        playing = player is not None and player.role is Role.PLAYER and sheet.in_play
        return playing and not (sheet.companion or sheet.hidden)

    def in_cast_order(self, sheets: list[S]) -> list[S]:
        """The actor's own, then other players', then by kind and name."""
        kinds = list(self.game.kinds)

        def order(sheet: Sheet) -> tuple[bool, bool, int, tuple[int, ...]]:
            played = sheet.owner in self.players
            mine = played and sheet.owner == self.actor.id
            return not mine, not played, kinds.index(sheet.kind), alphabetical(sheet.name)

        return sorted(sheets, key=order)

    def prompts(self) -> list[Prompt]:
        """What waits on the actor; for a GM, all that waits on anyone."""
        prompts = [prompt for record in self.waiting(Record) for prompt in record.prompts(self)]
        mine = [p for p in prompts if self.actor.is_gm or p.waits_on == self.actor.id]
        return sorted(mine, key=lambda prompt: prompt.entry or 0) if self.actor.plays else []

    # Changing things.

    def add(self, record: R, *, in_brief: bool = False) -> R:
        """`in_brief` logs that it was made, but not each field: for copies of starter content."""
        record.id = record.id or self.store.new_id()
        record.follow_rules(self)
        if self.asked_for_secrecy:
            record.on_made_in_secret(self)
        held = Held(record, record.stored() if in_brief else None, False, True)
        self._keep(target(record.stored_as, record.id), held)
        return record

    def replace(self, record: Record) -> None:
        """Put this in the place of the record that has its id."""
        self.held[target(record.stored_as, record.id)].record = record
        record.follow_rules(self)

    def remark(self, sentence: str) -> None:
        """Add a consequence to the entry's text. Everyone who sees the entry reads it."""
        self.draft.remarks.append(sentence)

    def remark_once(self, sentence: str) -> None:
        if sentence not in self.draft.remarks:
            self.remark(sentence)

    def speak_as(self, sheet: Sheet) -> None:
        """Unless someone speaks the entry already."""
        self.draft.speaker = self.draft.speaker or sheet

    def file_under(self, topic: str, record: Record) -> None:
        """So that `store.entries(about=[topic])` finds the entry. It names the record, too."""
        self.draft.named[topic] = record

    def stay_in(self, scene_id: str | None) -> None:
        """Put the entry in the scene of what it answers, unless the request gave one."""
        scene = self.find(Scene, scene_id)
        if scene and not (scene.hidden or self.scene_id):
            if scene.sight(self.actor):
                self.scene_id = scene.id
            else:  # It is private, and the entry would tell its maker of it.
                self.restrict(set())
        self.following = None
        self.continues = self.continues or (scene is not None and scene.id == self.scene_id)

    def bring(self, sheet: Sheet, scene_id: str) -> None:
        """Move a character to a scene, in which she then takes part."""
        scene = self.find(Scene, scene_id)  # Not named: its changes say who may see the move.
        if scene is None or not scene.sight(self.actor):
            raise Unknown(_("There is no such scene in this campaign."), field="scene")
        if scene.closed:
            raise Refusal(_("{name} is closed.", name=scene.name), field="scene")
        sheet.scene = scene.id
        scene.take_in(self, sheet)

    def check_present(self, sheet: Sheet, *, field: str = "scene") -> None:
        """Refuse to draw a player's character into a private scene that she knows nothing of."""
        if scene := self.private_scene:
            scene.check_admits(self.member(sheet.owner), field=field)

    def explain(self, sentence: str) -> None:
        """Say in the form, before it is sent, something that the actor might not expect."""
        if sentence and sentence not in self.draft.explanations:
            self.draft.explanations.append(sentence)

    # Who sees the entry.

    @property
    def audience(self) -> Audience:
        """So far: naming something hidden narrows it once the rule is done."""
        if self.draft.audience is Audience.EVERYONE and self.private_scene:
            return Audience.GM
        return self.draft.audience

    @property
    def readers(self) -> set[str]:
        """Who may read a secret entry so far, beside the GMs and the actor."""
        readers = self.draft.readers
        if scene := self.private_scene:
            present = set() if scene.hidden else self.players.keys() & scene.readers
            return present if readers is None else present & readers
        return set(readers or ())

    @property
    def named(self) -> list[Record]:
        """What has been fetched as the request named it. The entry will be about these."""
        return list(self.draft.named.values())

    @property
    def in_secret(self) -> bool:
        """By its audience, or by something hidden that it has named so far, such as its scene.

        What all of a private scene sees is not secret from anyone who is there.
        """
        return self.draft.confided or any(record.is_hidden for record in self.named)

    def has_named(self, record: Record) -> bool:
        return target(record.stored_as, record.id) in self.draft.named

    @property
    def asked_for_secrecy(self) -> bool:
        return self.draft.asked not in (None, Audience.EVERYONE)

    def refuse_secrecy(self, why: str) -> None:
        """For what can't be kept from the others, whoever asks."""
        if self.asked_for_secrecy:
            raise Refusal(why, field="audience")

    def tell(self, account: str | None, sentence: str) -> None:
        """If the entry is kept from this account, give them this sentence in its place."""
        if account:
            self.draft.told.setdefault(account, []).append(sentence)

    def leave_unnamed(self, record: Record) -> None:
        """Take back the request's naming of a record. The entry must then say nothing of it."""
        self.draft.named.pop(target(record.stored_as, record.id), None)
        if self.draft.speaker is record:
            self.draft.speaker = None

    def restrict(
        self, readers: set[str], audience: Audience = Audience.GM, *, why: str = ""
    ) -> None:
        """Keep the entry to the GMs, its maker and these accounts. It can only narrow."""
        self.explain(why)
        draft = self.draft
        draft.confided = True
        draft.readers = readers if draft.readers is None else draft.readers & readers
        if draft.audience is not Audience.BLIND:
            draft.audience = audience

    def whisper(self, readers: set[str], audience: Audience = Audience.GM) -> None:
        """Address the entry to these accounts, whatever audience the request gave."""
        self.draft.readers = None
        self.restrict(readers, audience)

    # Who may act.

    def require_gm(self, why: str) -> None:
        if not self.actor.is_gm:
            raise Forbidden(why)

    def needs_approval(self, request: str) -> None:
        """Make a player's action wait for the GM's yes.

        The rule runs on, so that a refusal comes now, but its work is thrown away.
        """
        if not (self.actor.is_gm or self.approved):
            self.draft.awaits = request
