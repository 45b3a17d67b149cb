"""What every kind of inhabitant has: attributes, Stress, items and bonds."""

from collections.abc import Iterable
from typing import Annotated, Protocol, Self, runtime_checkable

from pydantic import Field, PrivateAttr, computed_field, model_validator

from rules.common.requests import RollRequest
from rules.dice import Named
from rules.errors import Forbidden, Invalid, Refusal
from rules.fields import WHOLE, CharacterId, Choice, Count, Json, Line, Mark, Model
from rules.library.checking import check_mechanics
from rules.library.mechanics import Aid, Modifier, terms_of
from rules.library.vocabulary import vocabulary_of
from rules.maid.sheets.attributes import Attribute, Attributes
from rules.maid.sheets.hidden_ids import refuse_hidden
from rules.maid.sheets.house_rules import MaidRules
from rules.maid.sheets.item import MOST_ITEMS, BonusTo, Item, ItemKind, Items, When, told_apart
from rules.maid.sheets.mansion import Mansion
from rules.maid.sheets.powers import Costume, Power, PowerUse, names_in, period_of
from rules.maid.sheets.settings import romance_is_on
from rules.people import ANY_MEMBER, Actor, Role, Sight
from rules.play import Play
from rules.preparing.sheet_approval import is_a_draft
from rules.records import Record
from rules.sheets import Sheet
from rules.text import _, number, signed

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
    out_of = {"stress": "spirit"}

    asked_at_creation = ("name", "attributes")

    status: Annotated[Status, Mark.FACE, Mark.GM_SETS] = Field(Status.ACTIVE, title=_("Status"))
    attributes: Annotated[Attributes, Mark.NUMBER] = Field(Attributes(), title=_("Attributes"))
    spirit: Annotated[Count, Mark.NUMBER] = Field(
        0,
        title=_("Spirit"),
        description=_("The most Stress that can be borne. It follows from Will at first."),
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
    costume: Annotated[Line, Mark.GM_SETS] = Field(
        "", title=_("Costume"), description=_("Worn in place of the uniform.")
    )
    power_uses: Annotated[list[PowerUse], Mark.BY_PLAY, Mark.GM_SEES, Mark.QUIET] = []

    _rules: MaidRules = PrivateAttr(default_factory=MaidRules.book)
    _uniform_terms: list[tuple[str, int]] | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _start_by_the_book(self) -> Self:
        self.start_numbers()
        return self

    def start_numbers(self) -> None:
        """Those that weren't given. They stay unset, for the house rules to start them again."""
        if "spirit" not in self.model_fields_set:
            vars(self)["spirit"] = self.starting_spirit

    def follow_rules(self, play: Play) -> None:
        self._rules, self._uniform_terms = play.house_rules(MaidRules), None
        self.start_numbers()
        if self.costume or self.penalties():
            self._uniform_terms = self.uniform_terms(self.aids(play))

    @property
    def rules(self) -> MaidRules:
        return self._rules

    @property
    def starting_spirit(self) -> int:
        return self.attributes.will * self._rules.spirit_per_will

    def named_numbers(self) -> dict[str, Named]:
        levels = {each.value: Named(each.label, level) for each, level in self.levels}
        return levels | super().named_numbers()

    @property
    def levels(self) -> list[tuple[Attribute, int]]:
        return [(attribute, self.attributes[attribute]) for attribute in Attribute]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def uniform_penalty(self) -> int:
        return sum(amount for _name, amount in self._uniform_terms or self.penalties().items())

    def penalties(self) -> dict[str, int]:
        return {}

    def uniform_terms(self, aids: list[Aid], when: Iterable[str] = ()) -> list[tuple[str, int]]:
        """Each piece, and then whatever changes their penalty. It never rises above 0."""
        terms = list(self.penalties().items())
        changes = terms_of(aids, [BonusTo.UNIFORM_PENALTY], when) if terms or self.costume else []
        for name, amount in sorted(changes, key=lambda change: change[1] > 0):
            terms.append((name, min(amount, -sum(each for _name, each in terms))))
        return terms

    # Powers

    def known_powers(self, play: Play) -> dict[str, Power]:
        """By name, those on the sheet that the library gives a mechanic."""
        found = Power.all_named(play, [name for line in self.powers for name in names_in(line)])
        return {each.name: each for each in found.values() if each.works_for(play, self)}

    def aids(self, play: Play) -> list[Aid]:
        """Whatever counts without being picked."""
        items = (each for each in self.items if each.counts_anyway and each.works_for(self.id))
        powers = (each for each in self.known_powers(play).values() if each.passive)
        costume = Costume.named(play, self.costume) if self.costume else None
        worn = [costume.aid] if costume and costume.works_for(play, self) else []
        return [*(each.aid for each in items), *(each.aid for each in powers), *worn]

    def modified(self, play: Play, what: BonusTo, amount: int) -> int:
        """Stress that is taken, or Favor that is gained. The entry tells how it changed."""
        terms = terms_of(self.aids(play), [what]) if amount > 0 else []
        if not terms:
            return amount
        total = max(0, amount + sum(each for _name, each in terms))
        if not self.veiled_in(play):
            working = " ".join([str(amount), *(f"{signed(n)} {name}" for name, n in terms)])
            said = _("{what} by {name}: {working} = {total}.")
            self.remark(play, said, what=what.label, working=working, total=total)
        return total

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
        member = play.member(self.owner)
        return self.owner if member and member.role is Role.PLAYER else None

    def unseen_in(self, play: Play) -> bool:
        """Whether this entry must keep its name out. Naming it would have made the entry secret."""
        return self.hidden and not play.has_named(self)

    def veiled_in(self, play: Play) -> bool:
        """Whether some who read this entry may not read the sheet."""
        return self.unseen_in(play) if self.hidden else self.sight(ANY_MEMBER) < Sight.OPEN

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
        # A Spirit that simply followed from Will still does, as a sheet is filled in by fields.
        if before and before.spirit == before.starting_spirit and "spirit" not in play.sent:
            self.spirit = self.starting_spirit
        check_mechanics(play, self, before)
        self._check_powers_unlocked(play, before)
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

    def _check_powers_unlocked(self, play: Play, before: Self | None) -> None:
        """One with a mechanic is as good as a number."""
        if not before or play.actor.is_gm or not play.campaign.settings.lock_numbers:
            return
        new = self.known_powers(play).keys() - before.known_powers(play).keys()
        if new and not is_a_draft(play, self.id):
            message = _(
                "Numbers are locked here, so only the GM can add “{power}”.", power=min(new)
            )
            raise Forbidden(message, field="powers")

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

    def roll_with(self, modifiers: list[Modifier], **picked: list[str]) -> Json:
        """What fills in the form of a check, or of a contest, that these would count in."""
        if not modifiers:
            return {}
        first, best = modifiers[0], max(Attribute, key=self.attributes.__getitem__)
        attribute = next((each for each in Attribute if each in (first.to, first.when)), best)
        roller = {"character": self.id, "attribute": attribute.value, **picked}
        if first.when in (When.CONTEST, When.PHYSICAL) or first.to == BonusTo.STRESS_TAKEN:
            return {"sides": [[roller], [{}]], "physical": first.when == When.PHYSICAL}
        return roller

    def uses_left(self, play: Play, power: Power, scene: str | None) -> int | None:
        if power.uses is None:
            return None
        now = (power.lookup_key, period_of(play, power, scene))
        used = sum(each.count for each in self.power_uses if (each.power, each.period) == now)
        return max(power.uses - used, 0)

    def _power_cards(self, play: Play) -> list[Json]:
        editable = self.may_edit(play.actor)
        return [
            {
                "power": play.show(each),
                "sentences": each.sentences(vocabulary_of(play)),
                "roll": {} if each.passive else self.roll_with(each.modifiers, powers=[name]),
                "left": self.uses_left(play, each, play.whereabouts(self)) if editable else None,
            }
            for name, each in self.known_powers(play).items()
            if each.sight(play.actor) and self.sight(play.actor) >= Sight.OPEN
        ]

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
            "belongings": [
                (item, item.is_picked and self.roll_with(item.all_modifiers, items=[item.name]))
                for item in readable
            ],
            "power_cards": self._power_cards(play),
            "pets": [play.show(each) for each in known(play.having(Inhabitant, "keeper", self.id))],
            "known": [play.show(each) for each in known(play.find(Inhabitant, n) for n in named)],
            "mansion": play.show(play.one(Mansion)),
        }
