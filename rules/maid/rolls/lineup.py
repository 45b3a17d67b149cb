"""Who is in a check, a contest or a seduction, as the log and the prompts word it."""

from pydantic import Field

from rules.fields import Choice, Model
from rules.maid.sheets.attributes import Attribute
from rules.text import _, listed


class RollKind(Choice):
    CHECK = "check"
    CONTEST = "contest"
    SEDUCTION = "seduction"


class Contender(Model):
    name: str
    attribute: Attribute | None = Field(None, description="Only where the entry tells it.")
    boosted: bool = False

    def __str__(self) -> str:
        if self.attribute is None:
            return self.name
        said = _("{name} ({attribute}, boosted)") if self.boosted else _("{name} ({attribute})")
        return said.format(name=self.name, attribute=self.attribute.label)

    def declaration(self) -> str:
        """Only a backer answers with no attribute."""
        if self.attribute is None:
            return _("{name} will pay to help.", name=self.name)
        said = (
            _("{name} will use {attribute}, boosted.")
            if self.boosted
            else _("{name} will use {attribute}.")
        )
        return said.format(name=self.name, attribute=self.attribute.label)


class Lineup(Model):
    kind: RollKind
    sides: list[list[Contender]] = Field(description="Of a seduction, only the couple.")
    target: int | None = None
    in_secret: bool = False

    def title(self) -> str:
        sides = [listed(side) for side in self.sides]
        if self.kind is RollKind.CHECK:
            if self.target is None:
                return _("A check by {names}", names=sides[0])
            return _("A check by {names}, to beat {target}", names=sides[0], target=self.target)
        if self.kind is RollKind.CONTEST:
            names = sides[0] if sides else ""
            for others in sides[1:]:
                names = _("{names} against {others}", names=names, others=others)
            return _("{sides}, in secret", sides=names) if self.in_secret else names
        if not sides:
            return _("An attempt at romance")
        return _("{name} tries to win {other}'s heart", name=sides[0], other=sides[1])

    def sentence(self) -> str:
        return _("{what}.", what=self.title())

    def opening(self) -> str:
        if self.kind is not RollKind.CONTEST:
            return self.sentence()
        if len(self.sides) > 2:
            return _("A contest: {sides}.", sides=self.title())
        first, second = self.sides
        said = {
            (True, False): _("{names} challenges {others}."),
            (True, True): _("{names} challenges {others}, in secret."),
            (False, False): _("{names} challenge {others}."),
            (False, True): _("{names} challenge {others}, in secret."),
        }[len(first) == 1, self.in_secret]
        return said.format(names=listed(first), others=listed(second))
