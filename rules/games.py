"""The list of games. A new game is one line here."""

from importlib import import_module

from rules.game import Game

PACKAGES = [
    "rules.maid",
    "rules.d20",
    "rules.neko",
    "rules.custom",
]

GAMES: dict[str, Game] = {game.key: game for game in (import_module(p).GAME for p in PACKAGES)}
