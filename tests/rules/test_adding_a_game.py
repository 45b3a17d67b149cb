"""Installs the game that the manual prints, today and in each release, and plays it."""

import sys
from dataclasses import replace
from importlib import import_module

import pytest
from drf_spectacular.generators import SchemaGenerator
from pydantic import create_model

import rules
from rules.actions import Params
from rules.fields import Model
from rules.games import GAMES
from tests.people import Group
from tests.released.promises import RELEASES, example_game
from tests.rules.table import Table


@pytest.fixture(params=[None, *RELEASES], ids=lambda release: release.name if release else "today")
def caper(request, db, tmp_path, monkeypatch):
    release = request.param
    source = (release / "game.py.txt").read_text(encoding="utf-8") if release else example_game()
    (tmp_path / "caper").mkdir()
    (tmp_path / "caper/__init__.py").write_text(source)
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(tmp_path)])
    monkeypatch.setitem(GAMES, "caper", import_module("rules.caper").GAME)
    yield Group("caper")
    del sys.modules["rules.caper"]


def test_it_plays_in_the_api(caper):
    thief = caper.owner.character("thief", "Wren", nerve=2)
    assert (
        caper.owner.api.post(f"{caper.api}odds/caper/pick/", {"character": thief}).json()["chance"]
        == "2/3"
    )
    fumbles = [caper.gm.do("caper/pick", character=thief, dice=[1]) for _ in range(3)]
    assert fumbles[0]["text"] == "Wren fumbles a 3."
    assert caper.owner.act("caper/pick", character=thief).status_code == 409
    caper.gm.do("undo", entry=fumbles[-1]["seq"])
    assert caper.other.read(thief).json()["heat"] == 2
    assert "CaperPicked" in SchemaGenerator().get_schema(public=True)["components"]["schemas"]


def test_it_plays_on_the_pages_with_no_templates(caper):
    thief = caper.owner.character("thief", "Wren", nerve=2)
    sheet = caper.owner.pages.get(f"/characters/{thief}/").text
    assert ("Nerve" in sheet, "Pick a lock" in sheet) == (True, True)
    assert (
        "66.7%"
        in caper.owner.submit("act/caper/pick/", {"form-preview": "1"}, character=thief).text
    )
    assert (
        "Wren is in" in caper.owner.submit("act/caper/pick/", {"lock": "0"}, character=thief).text
    )
    assert "Wren is in" in caper.gm.page("dashboard/").text


def test_a_sheet_template_that_knows_nothing_of_tabs_becomes_one(caper, settings, tmp_path):
    (tmp_path / "caper/sheet.html").write_text('<p class="card">{% field sheet "heat" %}</p>')
    settings.TEMPLATES = [each | {"DIRS": [*each["DIRS"], tmp_path]} for each in settings.TEMPLATES]
    thief = caper.owner.character("thief", "Wren", nerve=2)
    sheet = caper.owner.pages.get(f"/characters/{thief}/").text
    panel = sheet.partition('id="panel-sheet"')[2].partition('role="tabpanel"')[0]
    assert ("Heat" in panel, "Nerve" in panel) == (True, False)
    rolls = caper.owner.pages.get(f"/characters/{thief}/rolls/").text
    assert ("Nerve 2" in rolls, "Pick a lock" in rolls) == (True, True)


@pytest.mark.parametrize("name", ["note", "dice", "scene", "audience"])
def test_a_parameter_that_every_action_has_is_refused_where_it_is_declared(name):
    with pytest.raises(TypeError, match=f"Rename Pick.{name}"):
        create_model("Pick", __base__=Params, **{name: (str, "")})


def test_a_game_declares_its_own_settings():
    own = create_model("HeistSettings", __base__=Model, alarms=(int, 3))
    game = replace(GAMES["neko"], own_settings=own)
    assert Table(game).play().settings(own).alarms == 3
    assert Table(game, alarms=5).play().settings(own).alarms == 5
    assert game.setting_names == ("typed_dice", "lock_numbers", "alarms")
