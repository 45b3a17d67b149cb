"""Refuses to put a hidden character's id, such as a lender's, where players would read it."""

from rules.errors import Refusal
from rules.people import Actor
from rules.play import Play
from rules.sheets import Sheet
from rules.text import _


def refuse_hidden(
    play: Play, characters: set[str], readers: set[Actor], where: str, field: str
) -> None:
    for character in sorted(characters):
        sheet = play.find(Sheet, character)
        # To a player, someone hidden is no different from someone who never was.
        if sheet and sheet.sight(play.actor) and not all(map(sheet.sight, readers)):
            why = _("{name} is hidden, and players who read about {where} would learn of {name}.")
            raise Refusal(why.format(name=sheet.name, where=where), field=field)
