"""What every kind of inhabitant has: attributes, Stress, items and bonds."""

from collections.abc import Iterable
from typing import Annotated, Protocol, Self, runtime_checkable

from pydantic import Field, computed_field, model_validator

from rules.campaign import Member
from rules.common.requests import RollRequest
from rules.errors import Forbidden, Invalid, Refusal
from rules.fields import WHOLE, CharacterId, Choice, Count, Json, Line, Mark, Model
from rules.maid.sheets.attributes import Attribute, Attributes
from rules.maid.sheets.hidden_ids import refuse_hidden
from rules.maid.sheets.item import MOST_ITEMS, BonusTo, Item, ItemKind, Items, When, told_apart
from rules.maid.sheets.mansion import Mansion
from rules.maid.sheets.settings import romance_is_on
from rules.people import ANY_MEMBER, Actor, Role, Sight
from rules.play import Play
from rules.records import Record
from rules.sheets import Sheet
from rules.text import _, number

SPIRIT_PER_WILL = 10

Phrases = Annotated[list[Line], Field(max_length=12)]


class Status(Choice):
    ACTIVE = "active", _("Active")
    EXPLODING = "exploding", _("Exploding")
    OUT = "out", _("Out")
    DEAD = "dead", _("Dead")
    DISMISSED = "dismissed", _("Dismissed")


class Colours(Model):
    uniform: Line = Field("", title=_("Uniform colour"))
    eyes: Line = Field("", title=_("Eye colour"))
    hair: Line = Field("", title=_("Hair colour"))


@runtime_checkable
class Courtship(Protocol):
    """A record that ends when either of its two characters leaves romance."""

    def break_off(self, character: str) -> None: ...


class Inhabitant(Sheet):
    asked_at_creation = ("name", "attributes")

    status: Annotated[Status, Mark.FACE, Mark.GM_SETS] = Field(Status.ACTIVE, title=_("Status"))
    attributes: Annotated[Attributes, Mark.NUMBER] = Field(Attributes(), title=_("Attributes"))
    spirit: Annotated[Count, Mark.NUMBER] = Field(
        0,
        title=_("Spirit"),
        description=_("The most Stress that can be borne. Will × 10 at first."),
    )
    stress: Annotated[Count, Mark.NUMBER] = Field(0, title=_("Stress"))
    items: Annotated[Items, Mark.NUMBER] = Field([], title=_("Items"))
    resident: Annotated[bool, Mark.FACE] = Field(True, title=_("Lives in the mansion"))
    romance: Annotated[bool, Mark.FACE] = Field(
        False,
        title=_("Open to romance"),
        description=_(
            "Only this character's player can turn it on. Turning it off ends all bonds."
        ),
    )
    seduced_by: Annotated[list[CharacterId], Mark.FACE, Mark.BY_PLAY] = Field([], title=_("Bonds"))
    age: Annotated[int, Field(ge=18, le=1_000_000), WHOLE] | None = Field(
        None, title=_("Age"), description=_("Every character is an adult.")
    )
    colours: Colours = Field(Colours(), title=_("Colours"))
    qualities: Phrases = Field([], title=_("Special qualities"))
    roots: Line = Field("", title=_("Roots"))
    weapon: Line = Field("", title=_("Weapon"))
    powers: Phrases = Field([], title=_("Powers"))

    @model_validator(mode="after")
    def _start_spirit(self) -> Self:
        if "spirit" not in self.model_fields_set:
            self.spirit = self.attributes.will * SPIRIT_PER_WILL
        return self

    @property
    def levels(self) -> list[tuple[Attribute, int]]:
        return [(attribute, self.attributes[attribute]) for attribute in Attribute]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def uniform_penalty(self) -> int:
        return sum(self.penalties().values())

    def penalties(self) -> dict[str, int]:
        return {}

    @property
    def in_brief(self) -> list[str]:
        brief = [_("Stress {stress}/{spirit}", stress=self.stress, spirit=self.spirit)]
        if self.uniform_penalty:
            brief.append(_("Uniform {penalty}", penalty=number(self.uniform_penalty)))
        return brief

    @property
    def in_play(self) -> bool:
        return self.status not in (Status.DEAD, Status.DISMISSED)

    def check_up_and_about(self) -> None:
        if self.status is Status.OUT or not self.in_play:
            status = self.status.label.lower()
            raise Refusal(_("{name} is {status}, and can't act.", name=self.name, status=status))

    def drop_requests(self, play: Play) -> None:
        """Someone who has left the story owes no rolls."""
        for request in play.waiting(RollRequest):
            if request.character == self.id:
                play.remove(request)

    def player(self, play: Play) -> str | None:
        """The account that plays this character, or None if it is the GM's."""
        players = {member.id for member in play.all(Member) if member.role is Role.PLAYER}
        return self.owner if self.owner in players else None

    def unseen_in(self, play: Play) -> bool:
        """Whether this entry must keep its name out. Naming it would have made the entry secret."""
        return self.hidden and not play.has_named(self)

    def veiled_in(self, play: Play) -> bool:
        """Whether some who read this entry may not read the sheet."""
        return self.unseen_in(play) if self.hidden else self.sight(ANY_MEMBER) < Sight.OPEN

    def keep_sheet_secret(self, play: Play) -> None:
        """For an entry that would give away what players may not read on the sheet."""
        if self.sight(ANY_MEMBER) < Sight.OPEN:
            why = _("Players can't read {name}'s sheet.", name=self.name)
            play.restrict({self.owner} if self.owner else set(), why=why)

    def remark(self, play: Play, sentence: str, **values: object) -> None:
        if not self.unseen_in(play):
            play.remark(sentence.format(name=self.name, **values))

    # Stress

    def take_stress(self, play: Play, amount: int) -> None:
        """A negative amount removes it."""
        self.stress = max(0, self.stress + amount)
        if amount > 0:
            self.bear_stress(play)

    def bear_stress(self, play: Play) -> None:
        if self.stress > self.spirit and self.status is Status.ACTIVE:
            self.overwhelm(play)

    def overwhelm(self, play: Play) -> None:
        """What Stress above Spirit does to this kind of character."""
        self.status = Status.OUT
        self.remark(play, _("It is too much: {name} is out."))

    # Items

    def receive(self, play: Play, item: Item, attributes: Attributes | None = None) -> None:
        """Gain an item of any kind. `attributes` are a pet's."""
        if item.kind is ItemKind.FACILITY:
            play.one(Mansion).install(play, item)
        elif item.kind is ItemKind.PET:
            pet = {
                "name": item.name,
                "description": item.text,
                "attributes": attributes or Attributes(),
                "keeper": self.id,
                "owner": self.owner,
                "hidden": self.hidden,
            }
            play.add(play.game.kinds["pet"].model_validate(pet))
        elif len(self.items) >= MOST_ITEMS:
            raise Refusal(_("{name} can't carry any more.", name=self.name))
        else:
            self.items = told_apart([*self.items, item])
            self._check_mentions(play, item.mentions, "item")

    def mentions(self) -> dict[str, set[str]]:
        """By field, the characters that the sheet refers to."""
        return {"items": {each for item in self.items for each in item.mentions}}

    def _readers(self, play: Play) -> set[Actor]:
        """Of anyone at all and its own player, those who can read the whole sheet."""
        anyone = {ANY_MEMBER, Actor(self.player(play) or "", "", Role.PLAYER)}
        return {reader for reader in anyone if self.sight(reader) >= Sight.OPEN}

    def _check_mentions(self, play: Play, characters: set[str], field: str) -> None:
        refuse_hidden(play, characters, self._readers(play), self.name, field)

    # Romance

    def is_seduced_by(self, play: Play, other: "Inhabitant") -> bool:
        willing = romance_is_on(play) and self.romance and other.romance
        return willing and other.id in self.seduced_by

    def end_bonds(self, play: Play) -> None:
        self.seduced_by = []
        for other in play.all(Inhabitant):
            if self.id in other.seduced_by:
                other.seduced_by.remove(self.id)
        for record in play.waiting(Record):
            if isinstance(record, Courtship):
                record.break_off(self.id)

    # By hand

    def on_edit(self, play: Play, before: Self | None) -> None:
        super().on_edit(play, before)
        # A Spirit that was simply Will × 10 stays so, as a sheet is filled in field by field.
        follows_will = before and before.spirit == before.attributes.will * SPIRIT_PER_WILL
        if follows_will and "spirit" not in play.sent:
            self.spirit = self.attributes.will * SPIRIT_PER_WILL
        self._check_consent(play, before)
        self._send_out_large_items(play)
        same_readers = before and self._readers(play) <= before._readers(play)
        known = before.mentions() if before and same_readers else {}
        for field, characters in self.mentions().items():
            self._check_mentions(play, characters - known.get(field, set()), field)
        self.follow_status(play, before)
        if not self.in_play:
            self.drop_requests(play)
        if not before or self.stress > before.stress or self.spirit < before.spirit:
            self.bear_stress(play)

    def follow_status(self, play: Play, before: Self | None) -> None:
        if self.status is Status.EXPLODING:
            raise Invalid(_("Only a maid or the Master can explode."), field="status")

    def on_delete(self, play: Play) -> None:
        self.end_bonds(play)

    def _check_consent(self, play: Play, before: Self | None) -> None:
        consented = bool(before and before.romance)
        if before and consented and self.owner != before.owner:
            self.romance = False  # A new player decides afresh.
        if self.romance and not consented:
            self._check_may_opt_in(play)
        if consented and not self.romance:
            self.end_bonds(play)

    def check_undo(self, play: Play, before: Self) -> None:
        if self.romance and not before.romance and self.owner == before.owner:
            self._check_may_opt_in(play)

    def _check_may_opt_in(self, play: Play) -> None:
        if self.player(play) not in (None, play.actor.id):
            message = _("Only {name}'s own player can opt in to romance.", name=self.name)
            raise Forbidden(message, field="romance")

    def _send_out_large_items(self, play: Play) -> None:
        for item in [each for each in self.items if each.kind in (ItemKind.FACILITY, ItemKind.PET)]:
            if item.kind is ItemKind.FACILITY:
                play.require_gm(_("A facility goes to the mansion, so only the GM can add one."))
            self.items.remove(item)
            self.receive(play, item)

    def _roll_with(self, item: Item) -> Json:
        """What fills in the form of a check, or of a contest, that this item would add to."""
        if not (item.bonus and item.is_picked):
            return {}
        best = max(Attribute, key=self.attributes.__getitem__)
        attribute = best if item.bonus.to is BonusTo.DIE else item.bonus.to
        roller = {"character": self.id, "attribute": attribute.value, "items": [item.name]}
        if item.bonus.when is When.ALWAYS:
            return roller
        return {"sides": [[roller], [{}]], "physical": item.bonus.when is When.PHYSICAL}

    def extras(self, play: Play) -> Json:
        def known(sheets: Iterable[Inhabitant | None]) -> list[Inhabitant]:
            return [each for each in sheets if each and each.sight(play.actor)]

        owned = [] if play.actor.is_gm else play.having(Inhabitant, "owner", play.actor.id)
        mine = (each for each in owned if each.player(play) == play.actor.id and each.in_play)
        own = [each.id for each in sorted(mine, key=lambda each: each.companion)]
        # Another's sheet offers a contest or a seduction against it; one's own, by it.
        pair = [own[0], self.id] if own and self.id not in own else [self.id, None]
        first, second = ({"character": each} if each else {} for each in pair)
        readable = self.items if self.sight(play.actor) >= Sight.OPEN else []
        named = dict.fromkeys(each for item in readable for each in (item.lent_by, item.only_for))
        seducers = known(play.find(Inhabitant, each) for each in self.seduced_by)
        return {
            "as_contest": {"sides": [[first], [second]]},
            "as_seduction": {"seducer": first, "target": second},
            "may_oppose": bool(own) or self.may_edit(play.actor),
            "may_consent": self.player(play) in (None, play.actor.id),
            "romance_on": romance_is_on(play),
            "seducers": [play.show(each) for each in seducers if self.is_seduced_by(play, each)],
            "admirers": [
                (play.show(each), {"characters": [each.id]})
                for each in known(play.having(Inhabitant, "seduced_by", self.id))
                if each.is_seduced_by(play, self)
            ],
            "belongings": [(item, self._roll_with(item)) for item in readable],
            "pets": [play.show(each) for each in known(play.having(Inhabitant, "keeper", self.id))],
            "known": [play.show(each) for each in known(play.find(Inhabitant, n) for n in named)],
            "mansion": play.show(play.one(Mansion)),
        }
