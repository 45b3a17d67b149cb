"""Maids and butlers, who earn Favor and pay with it."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from pydantic import Field, computed_field

from rules.dice import Dice
from rules.errors import Refusal
from rules.fields import CharacterId, Mark, Name, Signed
from rules.log import target
from rules.maid.sheets.attributes import Attribute
from rules.maid.sheets.inhabitant import Inhabitant
from rules.play import Play
from rules.records import Answer, Prompt, Record
from rules.text import _, number


class Servant(Inhabitant):
    noun = _("maid or butler")
    for_players = True
    refund_divisor: ClassVar[int] = 1  # of the price to raise an attribute

    favor: Annotated[Signed, Mark.NUMBER] = Field(
        0, title=_("Favor"), description=_("It follows from Affection at first.")
    )
    favor_held: Annotated[bool, Mark.GM_SETS] = Field(False, title=_("Hold on Favor"))
    types: list[Name] = Field([], max_length=2, title=_("Types"))

    def start_numbers(self) -> None:
        super().start_numbers()
        if "favor" not in self.model_fields_set:
            vars(self)["favor"] = self.starting_favor

    @property
    def starting_favor(self) -> int:
        return self.attributes.affection * self.rules.favor_per_affection

    @computed_field  # type: ignore[prop-decorator]
    @property
    def in_debt(self) -> bool:
        return self.favor < 0

    @property
    def in_brief(self) -> list[str]:
        return [*super().in_brief, _("Favor {favor}", favor=number(self.favor))]

    @property
    def favor_topic(self) -> str:
        """Entries that move Favor are filed under this, so the chart needn't read every post."""
        return target("favor", self.id)

    def price_to_raise(self, attribute: Attribute) -> int:
        return self.rules.raise_cost * (self.attributes[attribute] + 1)

    def refund_to_lower(self, attribute: Attribute) -> int:
        return self.rules.raise_cost * max(0, self.attributes[attribute] - 1) // self.refund_divisor

    @property
    def prices(self) -> list[tuple[Attribute, int, int, int]]:
        """Each attribute's level, its price to raise and its refund for lowering."""
        return [(a, n, self.price_to_raise(a), self.refund_to_lower(a)) for a, n in self.levels]

    @property
    def cheapest_to_raise(self) -> Attribute:
        return min(Attribute, key=self.price_to_raise)

    @property
    def calm_within_reach(self) -> int:
        return max(1, min(self.stress, self.favor))

    def change_favor(self, play: Play, amount: int) -> None:
        self.favor += amount
        self._account_for(play, self.favor - amount)

    def check_can_spend(self, price: int) -> None:
        """A price in dice counts here as 1 Favor for each die."""
        self.check_up_and_about()
        if self.in_debt:
            raise Refusal(_("{name} is in debt, and can't spend Favor.", name=self.name))
        if self.favor_held:
            raise Refusal(_("The GM has put a hold on {name}'s Favor.", name=self.name))
        if self.favor < price:
            message = _("That needs {price} Favor, and {name} has {favor}.")
            raise Refusal(message.format(price=price, name=self.name, favor=self.favor))

    def pay(self, play: Play, price: int) -> None:
        self.check_can_spend(price)
        self.change_favor(play, -price)

    def pay_dice(self, play: Play, count: int, label: str, dice: Dice | None = None) -> int:
        """Roll a price of so many d6, and pay it in full, even into debt."""
        self.check_can_spend(count)
        price = (dice or play.dice).roll(f"{count}d6", label).total
        self.change_favor(play, -price)
        return price

    def on_edit(self, play: Play, before: Self | None) -> None:
        new_affection = before and before.attributes.affection != self.attributes.affection
        if before and new_affection and "favor" not in play.sent and before._is_starting_out(play):
            self.favor = self.starting_favor
        self._account_for(play, before.favor if before else 0)
        super().on_edit(play, before)

    def _is_starting_out(self, play: Play) -> bool:
        """Whether Favor has only ever followed Affection, as it does on a new sheet."""
        if self.favor != self.starting_favor:
            return False
        filed = play.store.entries(about=[self.favor_topic])
        changed = ([c.path for c in e.changes if c.id == self.id] for e in filed if not e.undone_by)
        return all(["attributes", "affection"] in paths for paths in changed if ["favor"] in paths)

    def _account_for(self, play: Play, had: int) -> None:
        if self.favor != had and not self.hidden:
            play.file_under(self.favor_topic, self)
        if self.in_debt and had >= 0:
            play.add(Debt(character=self.id, entry=play.seq))
            self.remark(play, _("{name} is in debt, and faces dismissal."))
        elif had < 0 and not self.in_debt:
            for debt in play.waiting(Debt):
                if debt.character == self.id:
                    play.remove(debt)
            self.remark(play, _("{name} is out of debt."))


class Debt(Record):
    """Keeps a debt in front of its player until it is dealt with."""

    stored_as = "debt"
    noun = _("debt")
    public = False
    narrated = False

    character: CharacterId
    entry: int

    @property
    def waiting(self) -> bool:
        return True

    def prompts(self, play: Play) -> Iterable[Prompt]:
        sheet = play.find(Servant, self.character)
        if not (sheet and sheet.in_debt and sheet.in_play):
            return
        who = {"character": sheet.id}
        text = _("{name} has {favor} Favor, and can't roll or spend until the debt is cleared.")
        yield Prompt(
            kind="debt",
            text=text.format(name=sheet.name, favor=number(sheet.favor)),
            entry=self.entry,
            waits_on=sheet.owner,
            character=sheet.id,
            answers=[
                Answer(label=label, action=action, params=who, complete=False)
                for label, action in (
                    (_("Lower an attribute"), "maid/lower"),
                    (_("Accept dismissal"), "maid/dismiss"),
                )
            ],
        )
