"""What must keep working after a release: the API, the command line and the settings."""

import json
import re
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from django.core.management import load_command_class
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from bellpull.cli import USAGE
from tests.released.openapi import api_breaks
from tests.released.python import public_names
from tests.server import ROOT

RELEASES = sorted(Path(__file__).parent.glob("v*/"))


def api():
    return json.loads(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True)))


def commands():
    return {name: _arguments(name) for name in re.findall(r"^  (\w+)", USAGE, re.M)}


def _arguments(command):
    parser, found = ArgumentParser(add_help=False), {}
    load_command_class("bellpull", command).add_arguments(parser)
    positional = [each for each in parser._actions if not each.option_strings]
    for each in parser._actions:
        for name in each.option_strings or [f"argument {positional.index(each) + 1}"]:
            found[name] = {"required": each.required, "takes_value": each.nargs != 0}
            found[name] |= {"default": each.default, "choices": each.choices and [*each.choices]}
    return found


def command_breaks(old, new):
    for command, arguments in old.items():
        if command not in new:
            yield f"{command}: removed"
            continue
        yield from (f"{command} {name}: removed" for name in arguments if name not in new[command])
        for name, now in new[command].items():
            was = arguments.get(name, now | {"required": False})
            if now["required"] and not was["required"]:
                yield f"{command} {name}: newly required"
            if now["choices"] and not (was["choices"] and {*was["choices"]} <= {*now["choices"]}):
                yield f"{command} {name}: fewer choices"
            for trait in ("takes_value", "default"):
                if now[trait] != was[trait]:
                    yield f"{command} {name}: {trait} changed"


def settings():
    """The environment variables that the source reads."""
    source = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("bellpull/*.py"))
    return sorted(
        set(re.findall(r'\benviron(?:ment)?\.(?:get|flag|whole_number)\("(\w+)"', source))
    )


def setting_breaks(old, new):
    return (f"{name}: no longer read" for name in old if name not in new)


class Promise(NamedTuple):
    current: Callable
    breaks: Callable  # (released, current) -> a sentence for each break


PROMISES = {
    "openapi.json": Promise(api, api_breaks),
    "commands.json": Promise(commands, command_breaks),
    "settings.json": Promise(settings, setting_breaks),
}


def example_game():
    """The manual's, which uses the Python names that a game of someone's own relies on."""
    manual = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    return re.search(r"```python\n(.*?)```", manual, re.S)[1]


def record(folder):
    for name, promise in PROMISES.items():
        (folder / name).write_text(json.dumps(promise.current(), indent=1) + "\n", encoding="utf-8")
    (folder / "game.py.txt").write_text(example_game(), encoding="utf-8")
    names = json.dumps(public_names(ROOT), indent=1)
    python_names_of(folder).write_text(names + "\n", encoding="utf-8")


def python_names_of(release):
    return release.with_name(f"{release.name}-python.json")
