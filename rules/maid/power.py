"""Power: a die, with its modifiers, times an attribute."""

from pydantic import Field

from rules.actions import Params
from rules.dice import Distribution, distribution
from rules.errors import Refusal
from rules.fields import Model, OwnCharacterId, Signed
from rules.maid.attributes import Attribute
from rules.maid.sheets import Inhabitant, Servant, Status
from rules.play import Play
from rules.text import _, signed


class Roller(Params):
    character: OwnCharacterId = Field(title=_("Who"))
    attribute: Attribute = Field(title=_("Attribute"))
    modifier: Signed = Field(0, title=_("Modifier"), description=_("Added to the die."))


class Modifier(Model):
    name: str
    amount: int


class Attempt(Model):
    """All that is known of a roll before the die lands. The roll and its odds both start here."""

    character: str
    name: str
    attribute: Attribute
    level: int
    modifiers: list[Modifier]

    def power(self, face: int) -> int:
        return max(0, face + sum(modifier.amount for modifier in self.modifiers)) * self.level

    def powers(self) -> Distribution:
        return distribution("1d6").map(self.power)

    def working(self, face: int | str = "d6") -> str:
        if not self.modifiers:
            return f"{face} × {self.level}"
        terms = " ".join(f"{signed(each.amount)} {each.name}" for each in self.modifiers)
        floored = isinstance(face, int) and face + sum(each.amount for each in self.modifiers) < 0
        return f"({face} {terms}{_(', never below 0') if floored else ''}) × {self.level}"


def attempt(sheet: Inhabitant, roller: Roller) -> Attempt:
    check_can_roll(sheet)
    amounts = {**sheet.penalties(), _("modifier"): roller.modifier}
    return Attempt(
        character=sheet.id,
        name=sheet.name,
        attribute=roller.attribute,
        level=sheet.attributes[roller.attribute],
        modifiers=[Modifier(name=name, amount=by) for name, by in amounts.items() if by],
    )


def check_can_roll(sheet: Inhabitant) -> None:
    if sheet.status in (Status.OUT, Status.DEAD, Status.DISMISSED):
        status = sheet.status.label.lower()
        raise Refusal(_("{name} is {status}, and can't roll.", name=sheet.name, status=status))
    if isinstance(sheet, Servant) and sheet.in_debt:
        raise Refusal(_("{name} is in debt, and can't roll until it is cleared.", name=sheet.name))


def check_indoors(play: Play) -> None:
    if play.scene and play.scene.outside:
        raise Refusal(
            _("This scene is outside the mansion, so it is told in summary, with no rolls.")
        )
