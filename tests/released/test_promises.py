"""What was released keeps working. Additions are free."""

import json
import os
import subprocess
import sys
from copy import deepcopy

import pytest

from rules.paths import ABSENT, put
from tests.released.openapi import api_breaks
from tests.released.promises import (
    PROMISES,
    RELEASES,
    command_breaks,
    python_names_of,
    setting_breaks,
    settings,
)
from tests.released.python import python_breaks
from tests.server import ROOT

TEXT, WHOLE, NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}


@pytest.mark.parametrize("name", PROMISES)
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_nothing_that_was_released_is_broken(release, name):
    released = json.loads((release / name).read_text(encoding="utf-8"))
    breaks = list(PROMISES[name].breaks(released, PROMISES[name].current()))
    assert not breaks, "\n".join(breaks)


@pytest.mark.filterwarnings("ignore:.* has moved to :DeprecationWarning")
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_every_python_name_that_was_released_still_imports(release):
    released = json.loads(python_names_of(release).read_text(encoding="utf-8"))
    assert list(python_breaks(released)) == []


def test_a_missing_name_or_a_changed_argument_is_a_break():
    released = {"rules.text:gone": [], "rules.text:number": ["n"], "rules.text:listed": ["words"]}
    assert [each.partition(":")[2] for each in python_breaks(released)] == [
        "gone: removed",
        "number: its arguments have changed",
    ]


def test_every_old_path_leads_to_the_new_module_with_a_warning():
    script = """
import django, importlib, warnings
from rules.moved import MOVED
warnings.filterwarnings("error", ".* has moved to ")
django.setup()
import bellpull.urls
for old, new in MOVED.items():
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        here, there = importlib.import_module(old), importlib.import_module(new)
        names = [name for name in vars(there) if name[0].isupper()]
        assert all(getattr(here, name) is getattr(there, name) for name in names), old
        assert said or not names, old
"""
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=environment, check=True)


def test_the_settings_that_are_read_are_those_in_the_manual():
    table = (ROOT / "docs/hosting.md").read_text(encoding="utf-8").partition("## Settings")[2]
    rows = [line.split("`")[1] for line in table.splitlines() if line.startswith("| `")]
    assert sorted(rows) == settings()


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def body(name):
    return {"content": {"application/json": {"schema": ref(name)}}}


def holding(*required, **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


LIMIT = {"name": "limit", "in": "query", "schema": WHOLE}
ROLL = {
    "operationId": "do_roll",
    "parameters": [LIMIT],
    "requestBody": body("In"),
    "responses": {"201": body("Out"), "204": {}},
}
SCHEMAS = {
    "In": holding(
        "text",
        text=TEXT | {"maxLength": 10},
        count={"anyOf": [WHOLE | {"minimum": 0}, NULL]},
        size={"type": "number"},
        to=ref("Who") | {"default": "all"},
        tags={"type": "array", "items": TEXT},
        skills={"type": "object", "additionalProperties": WHOLE},
    ),
    "Who": TEXT | {"enum": ["all", "gm"]},
    "Out": holding(
        "seq",
        seq=WHOLE,
        by={"type": ["string", "null"]},
        to=ref("Who"),
        earlier={"type": "array", "items": ref("Out")},
        result={"anyOf": [ref("Total"), ref("Empty")]},
    ),
    "Total": holding(total=WHOLE),
    "Empty": {"type": "object"},
    "Sum": holding(total=WHOLE, parts=WHOLE),
}


def breaks_after(place, value):
    """The place is dotted. `roll` is the operation, and `In.text` a component's property."""
    old = {"paths": {"/roll/": {"post": ROLL}}, "components": {"schemas": SCHEMAS}}
    new = json.loads(json.dumps(old))
    first, *rest = place.split(".")
    if first == "roll":
        path = ["paths", "/roll/", "post", *rest]
    elif first in SCHEMAS:
        own = rest[0] in ("required", "enum")
        path = ["components", "schemas", first, *([] if own else ["properties"]), *rest]
    else:
        path = [first, *rest]
    put(new, path, value)
    return " | ".join(api_breaks(old, new))


@pytest.mark.parametrize(
    ("place", "value", "told"),
    [
        ("roll", ABSENT, "POST /roll/: removed"),
        ("roll.operationId", "roll", "operationId changed"),
        ("roll.parameters", [], "query limit: removed"),
        ("roll.parameters", [LIMIT | {"required": True}], "query limit: newly required"),
        ("roll.parameters", [LIMIT, LIMIT | {"name": "q", "required": True}], "q: newly required"),
        ("roll.parameters", [LIMIT | {"schema": WHOLE | {"maximum": 9}}], "maximum narrowed"),
        ("roll.requestBody.required", True, "body: newly required"),
        ("roll.requestBody.content", {}, "body application/json: removed"),
        ("roll.responses.204", ABSENT, "204: removed"),
        ("In.tags", ABSENT, "body.tags: removed"),
        ("In.required", ["text", "count"], "body.count: newly required"),
        ("In.text.maxLength", 9, "body.text: maxLength narrowed"),
        ("In.text.minLength", 1, "body.text: minLength narrowed"),
        ("In.text.pattern", "a", "body.text: pattern narrowed"),
        ("In.text.enum", ["a"], "body.text: enum narrowed"),
        ("In.count", WHOLE, "body.count: no longer takes null"),
        ("In.count.anyOf", [WHOLE | {"minimum": 1}, NULL], "body.count: minimum narrowed"),
        ("In.size", WHOLE, "body.size: type narrowed"),
        ("In.to.default", "gm", "body.to: default changed"),
        ("In.tags.items", WHOLE, "body.tags[]: no longer takes string"),
        ("In.skills.additionalProperties", TEXT, "body.skills.*: no longer takes integer"),
        ("In.skills.propertyNames", {"maxLength": 5}, "body.skills keys: maxLength narrowed"),
        ("Who.enum", ["all"], "body.to: enum narrowed"),
        ("Out.by", ABSENT, "201.by: removed"),
        ("Out.required", [], "201.seq: may now be missing"),
        ("Out.seq", TEXT, "201.seq: may now be string"),
        ("Out.seq", {"type": "number"}, "201.seq: may now be number"),
        ("Out.seq", {"anyOf": [WHOLE, NULL]}, "201.seq: may now be null"),
        ("Out.earlier.items", WHOLE, "201.earlier[]: may now be integer"),
        ("Out.result.anyOf", [ref("Empty")], "201.result: no longer gives Total"),
        ("Total.total", ABSENT, "201.result.total: removed"),
    ],
)
def test_a_break_in_the_api_is_found(place, value, told):
    assert told in breaks_after(place, value)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths./odds/", {"get": ROLL}),
        ("roll.parameters", [LIMIT, LIMIT | {"name": "offset"}]),
        ("roll.responses.409", {}),
        ("In.note", TEXT),
        ("In.required", []),
        ("In.text", {"anyOf": [TEXT, WHOLE]}),
        ("In.text.description", "Reworded."),
        ("In.count", {"type": ["number", "null"]}),
        ("In.size", {}),
        ("Who.enum", ["all", "gm", "blind"]),
        ("Out.note", TEXT),
        ("Out.required", ["seq", "by"]),
        ("Out.by", TEXT),
        ("Out.result.anyOf", [ref("Sum"), ref("Total"), ref("Empty")]),
        ("Out.result.anyOf", [ref("Sum"), ref("Empty")]),
    ],
)
def test_an_addition_to_the_api_is_allowed(place, value):
    assert breaks_after(place, value) == ""


FLAG = {"required": False, "takes_value": False, "default": False, "choices": None}


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        (["serve"], ABSENT, ["serve: removed"]),
        (["serve", "--demo"], ABSENT, ["serve --demo: removed"]),
        (["serve", "--demo", "takes_value"], True, ["serve --demo: takes_value changed"]),
        (["serve", "--demo", "default"], True, ["serve --demo: default changed"]),
        (["serve", "--demo", "choices"], ["maid"], ["serve --demo: fewer choices"]),
        (["serve", "argument 1"], FLAG | {"required": True}, ["serve argument 1: newly required"]),
        (["serve", "--quiet"], FLAG, []),
        (["doctor"], {"argument 1": FLAG | {"required": True}}, []),
    ],
)
def test_a_command_may_gain_but_not_lose(path, value, told):
    old = {"serve": {"--demo": FLAG}}
    new = deepcopy(old)
    put(new, path, value)
    assert list(command_breaks(old, new)) == told


def test_a_setting_may_be_added_but_not_dropped():
    assert list(setting_breaks(["A", "B"], ["B", "C"])) == ["A: no longer read"]
