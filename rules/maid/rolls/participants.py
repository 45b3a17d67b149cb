"""Who takes part in a roll, and on which side."""

from typing import NamedTuple

from rules.errors import Invalid
from rules.fields import CharacterId, Model
from rules.maid.rolls.lineup import Contender
from rules.maid.rolls.power import Entrant, Roller
from rules.maid.sheets.hidden_names import Namer, entry_name
from rules.maid.sheets.kinds import Inhabitant
from rules.maid.stress import stress_taken
from rules.play import Play
from rules.text import _

MOST_ROLLERS = 20


class Part(Model):
    """One character's place in a roll, as it is stored."""

    character: CharacterId
    side: int
    answered: bool = False
    withdrawn: bool = False
    roller: Roller | None = None
    faces: list[int] | None = None  # typed with the answer, and kept until all are rolled
    backs: bool = False  # pays toward another's roll, and makes none
    level: int = 0  # as it was rolled
    stress_modifier: int = 0  # likewise
    stress_working: str = ""
    yields: bool = False  # has agreed to give in, after losing

    def stress_from(self, winning_power: int) -> int:
        return max(0, stress_taken(winning_power, self.level) + self.stress_modifier)


class Present(NamedTuple):
    """Someone who is still in the roll, with their sheet."""

    part: Part
    sheet: Inhabitant

    def declared(self, play: Play) -> Contender:
        """Its name for the log, with what it will roll once that is picked."""
        name, roller = entry_name(play, self.sheet), self.part.roller
        if roller is None:
            return Contender(name=name)
        return Contender(name=name, attribute=roller.attribute, boosted=bool(roller.boosts))


class Roster(Model):
    parts: list[Part] = []

    def part_of(self, character: str) -> Part | None:
        return next((part for part in self.parts if part.character == character), None)

    def present(self, play: Play, side: int | None = None) -> list[Present]:
        """Those who have neither withdrawn nor been deleted, and are still in play."""
        wanted = (p for p in self.parts if not p.withdrawn and side in (None, p.side))
        found = ((part, play.find(Inhabitant, part.character)) for part in wanted)
        return [Present(part, sheet) for part, sheet in found if sheet and sheet.in_play]

    def names(self, play: Play, side: int, name: Namer) -> list[str]:
        return [name(play, who.sheet) for who in self.present(play, side) if not who.part.backs]

    def unanswered(self, play: Play) -> list[Present]:
        return [who for who in self.present(play) if not who.part.answered]

    def enter(self, play: Play, entrant: Entrant, side: int) -> Present:
        sheet = play.get(Inhabitant, entrant.character)
        if self.part_of(sheet.id):
            raise Invalid(_("{name} can take part only once.", name=sheet.name))
        sheet.check_up_and_about()
        part = Part(character=sheet.id, side=side)
        if entrant.attribute:
            part.roller, part.answered = entrant.using(entrant.attribute), True
        elif entrant.boosts or entrant.modifier or entrant.items or entrant.powers:
            message = _("Pick an attribute for {name}, or leave the whole roll to be answered.")
            raise Invalid(message.format(name=sheet.name))
        self.parts.append(part)
        return Present(part, sheet)
