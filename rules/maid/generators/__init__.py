"""What is rolled on random tables: characters, mansions, events, weather and found items."""

from importlib.resources import files
from typing import Any

from rules.actions import Action
from rules.maid.generators import (
    characters,
    draw_inhabitant,
    event_rulings,
    events,
    fill_mansion,
    finds,
    mansions,
    rerolls,
    starter_tables,
    weather,
)
from rules.maid.generators.rolled_attributes import Origin
from rules.maid.generators.starter_tables import set_up
from rules.records import Record

ACTIONS: tuple[Action[Any, Any], ...] = (
    characters.generate,
    rerolls.reroll,
    rerolls.swap,
    mansions.generate_mansion,
    fill_mansion.fill_mansion,
    events.event,
    event_rulings.resolve_event,
    event_rulings.describe_event,
    weather.weather,
    draw_inhabitant.inhabitant,
    finds.find_item,
    starter_tables.restore_tables,
)
RECORDS: tuple[type[Record], ...] = (Origin, event_rulings.Event)
RULES_TEXT = (files(__name__) / "rules.md").read_text(encoding="utf-8")

__all__ = ["ACTIONS", "RECORDS", "RULES_TEXT", "set_up"]
