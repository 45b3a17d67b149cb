"""Maid's use of chance: rolled characters and mansions, events, weather and finds."""

from importlib.resources import files
from typing import Any

from rules.actions import Action
from rules.maid.chance import (
    creation,
    draws,
    events,
    finds,
    mansions,
    moving_in,
    rerolls,
    rulings,
    starters,
)
from rules.maid.chance.numbers import Origin
from rules.maid.chance.starters import set_up
from rules.records import Record

ACTIONS: tuple[Action[Any, Any], ...] = (
    creation.generate,
    rerolls.reroll,
    rerolls.swap,
    mansions.generate_mansion,
    moving_in.fill_mansion,
    events.event,
    rulings.resolve_event,
    rulings.describe_event,
    draws.weather,
    draws.inhabitant,
    finds.find_item,
    starters.restore_tables,
)
RECORDS: tuple[type[Record], ...] = (Origin, rulings.Event)
RULES_TEXT = (files(__name__) / "rules.md").read_text(encoding="utf-8")

__all__ = ["ACTIONS", "RECORDS", "RULES_TEXT", "set_up"]
