from importlib.resources import files
from xml.etree import ElementTree

import pytest

from rules.games import GAMES
from tests.rules.table import Table

SHEETS = [sheet for game in GAMES.values() for sheet in game.sheets]


@pytest.mark.parametrize("sheet", SHEETS)
def test_every_part_of_a_cameo_is_drawn(sheet):
    drawing = ElementTree.fromstring((files("rules").parent / "static/cameos.svg").read_text())
    drawn = {each.get("id") for each in drawing.findall("{*}symbol")}
    assert {part for layer in sheet.cameo_layers for part in layer} - {""} <= drawn


def test_cameos_differ_by_name_and_suit_their_kind():
    table = Table(GAMES["maid"])
    cameos = {table[table.character("maid", name)].cameo for name in ("Odile", "Wren", "Flora")}
    assert len(cameos) > 1
    assert all("apron" in each for each in cameos)


def test_a_chosen_colour_takes_the_place_of_her_own():
    table = Table(GAMES["maid"])
    odile = table.character("maid")
    own = table[odile].speech_colour
    table.edit(odile, colour="jade")
    assert (table[odile].speech_colour, table[odile].hue) == ("jade", 5)
    table.edit(odile, colour=None)
    assert table[odile].speech_colour == own
