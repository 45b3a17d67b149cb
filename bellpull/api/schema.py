"""Completes the OpenAPI document with what the games define: sheets, records and actions."""

import inspect
import re
from collections.abc import Iterator, Sequence
from typing import Any, get_type_hints

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel

from bellpull.api.components import READ_VERSION, Components, Mode, component_name, without
from bellpull.api.conventions import apply_conventions, json_body, parameter
from bellpull.api.errors import Error
from bellpull.notices.choices import NoticeChoices
from campaigns.actions.api import Outcomes
from campaigns.packs.api import PackSource
from campaigns.views.openapi import (
    FLAG,
    IF_MATCH,
    KEY,
    TEXT,
    WHOLE,
    array,
    list_of,
    parameters_of,
    ref,
)
from campaigns.views.paging import Paging
from rules.actions import Action, Envelope
from rules.campaign import CampaignState, Member
from rules.common import editing
from rules.common.house_rules import PastChange, change_house_rules
from rules.custom.changing.actions import RulesetPreview
from rules.custom.definition.ruleset import Definition
from rules.fields import Json
from rules.games import GAMES
from rules.library.entries import LibraryEntry
from rules.library.trying import Trial
from rules.notebook.seen_page import PageFields, SeenPage
from rules.packs.loading import PackContents
from rules.packs.pack import Pack, Selection
from rules.preparing.ready import Ready
from rules.records import Prompt, Record
from rules.tables.reading import Offered, TableReading
from rules.visibility import SeenEntry

ANY_CAMPAIGN = next(iter(GAMES.values())).all_records[CampaignState.stored_as]
LIBRARY_KINDS = dict.fromkeys(k for game in GAMES.values() for k in game.library_kinds.values())
HOUSE_RULES = [game.house_rules for game in GAMES.values() if game.house_rules]
CAMPAIGN = "/api/v1/campaigns/{campaign_id}"
NO_RESULT = {
    "type": "object",
    "description": "Empty for a blind roll. While it waits for the GM, `state` is `waiting`.",
}


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = "bellpull.api.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> Json:
        return {"type": "http", "scheme": "bearer"}


def complete(result: Json, **unused: Any) -> Json:
    """drf-spectacular's postprocessing hook."""
    games = GAMES.values()
    actions = list({name: a for game in games for name, a in game.all_actions.items()}.values())
    by_route = {m.route: m for game in games for m in game.all_records.values() if m.route}
    routed = [model for model in by_route.values() if model is not LibraryEntry]
    components = Components(_models(actions, routed))
    for name, schema in result["components"]["schemas"].items():
        components.add(name, schema)
    components.add("Entry", components.schema(SeenEntry, "serialization"))
    components.add("NoResult", NO_RESULT)
    _add_campaign(components)
    _add_characters(components)
    _add_pages(components)
    _add_library(components)
    _add_house_rules(components)
    _add_ruleset(components)
    for model in routed:
        result["paths"] |= _record_paths(components, model)
    for action in actions:
        result["paths"] |= _action_paths(components, action)
    notes = components.schema(TableReading, "serialization")["properties"]["notes"]
    made, offered = array(ref("TableRecord")), array(components.ref(Offered, "serialization"))
    components.extend("TableRecord", "TableImported", {"notes": notes, "tables": made})
    components.extend("TableReading", "TablesRead", {"tables": offered})
    result["components"]["schemas"] = components.schemas
    apply_conventions(result)
    return result


def _models(
    actions: list[Action[Any, Any]], routed: list[type[Record]]
) -> Iterator[tuple[type[BaseModel], Mode]]:
    sheets = [sheet for game in GAMES.values() for sheet in game.sheets]
    records: list[type[BaseModel]] = [
        ANY_CAMPAIGN,
        *routed,
        *sheets,
        *LIBRARY_KINDS,
        *HOUSE_RULES,
        Definition,
    ]
    taken: list[type[BaseModel]] = [Envelope, PageFields, *(action.params for action in actions)]
    taken += [PackSource, Selection]
    given: list[type[BaseModel]] = [Error, SeenEntry, Prompt, Outcomes, TableReading, SeenPage]
    given += [
        NoticeChoices,
        Offered,
        Ready,
        Trial,
        PastChange,
        Pack,
        PackContents,
        RulesetPreview,
        *(action.result for action in actions),
    ]
    given += [model.report_model(report) for model in routed for report in model.reports]
    yield from ((model, "validation") for model in records + taken)
    yield from ((model, "serialization") for model in records + given)
    for action in actions:
        if action.odds_rule:
            yield get_type_hints(action.odds_rule)["return"], "serialization"


def _add_campaign(components: Components) -> None:
    added = {
        # Not an enum, or a client would fail to list its campaigns once a game was added.
        "game": TEXT | {"examples": list(GAMES)},
        "role": ref("Role"),
        "seq": WHOLE | {"description": "The last entry's."},
        "paused": FLAG | {"description": "The pause card is up."},
        "version": WHOLE,
    }
    components.add_record(ANY_CAMPAIGN, "Campaign", added)
    components.extend("Campaign", "Joined", {"campaign": TEXT})
    new = components.schemas["CampaignNew"]
    new["properties"] = without(new["properties"], "scene", "picture") | {
        "game": TEXT | {"enum": list(GAMES)}
    }
    new["required"].append("game")


def _add_characters(components: Components) -> None:
    every: list[str] = []
    by_game = {}
    for game in GAMES.values():
        added: Json = {"campaign": TEXT, "version": WHOLE, "game": TEXT | {"const": game.key}}
        added["portrait_url"] = {"type": ["string", "null"]}
        by_kind = {}
        for kind, sheet in game.kinds.items():
            by_kind[kind] = component_name(sheet.__module__, f"{sheet.__name__}Sheet")
            components.add_record(sheet, by_kind[kind], added)
        every += by_kind.values()
        # In two steps, since several games have an `npc`.
        by_game[game.key] = f"{game.key.title()}AnySheet"
        components.add(by_game[game.key], _told_apart("kind", by_kind))
    components.add("Character", _told_apart("game", by_game))
    for form in ("New", "Patch"):
        components.add(f"Character{form}", {"anyOf": [ref(name + form) for name in every]})


def _add_pages(components: Components) -> None:
    added = {"campaign": TEXT, "version": WHOLE, "links": array(TEXT), "backlinks": array(TEXT)}
    components.extend("SeenPage", "NotebookPage", added)
    new = components.schema(PageFields, "validation")
    components.add("NotebookPageNew", new)
    how = {
        "version": READ_VERSION,
        "base_version": WHOLE | {"description": "What `text` was made from, to merge it."},
        "append": TEXT | {"description": "A paragraph to add at the end."},
    }
    fields = {name: without(schema, "default") for name, schema in new["properties"].items()}
    components.add("NotebookPagePatch", without(new, "required") | {"properties": fields | how})


def _add_library(components: Components) -> None:
    """Not told apart by `kind`, since each game has an `item` of its own."""
    added = {"campaign": TEXT, "version": WHOLE, "sentences": array(TEXT)}
    names = [component_name(each.__module__, f"{each.__name__}Record") for each in LIBRARY_KINDS]
    for name, model in zip(names, LIBRARY_KINDS, strict=True):
        components.add_record(model, name, added)
    for form in ("", "New", "Patch"):
        components.add(f"LibraryEntry{form}", {"anyOf": [ref(name + form) for name in names]})


def _add_house_rules(components: Components) -> None:
    read, patches = [], []
    for model in HOUSE_RULES:
        name = component_name(model.__module__, "HouseRules")
        components.add(f"{name}Values", components.schema(model, "serialization"))
        read.append(components.extend(f"{name}Values", name, {"campaign": TEXT, "version": WHOLE}))
        schema = components.schema(model, "validation")
        rules = {
            rule: {"anyOf": [without(each, "default"), {"type": "null"}]}
            for rule, each in schema["properties"].items()
        }
        properties = rules | {"version": READ_VERSION, "note": TEXT}
        patches.append(components.add(f"{name}Patch", schema | {"properties": properties}))
    components.add("AnyHouseRules", {"anyOf": read})
    components.add("AnyHouseRulesPatch", {"anyOf": patches})


def _add_ruleset(components: Components) -> None:
    components.add("CustomStarter", components.schema(Definition, "serialization"))
    components.extend("CustomStarter", "CustomRuleset", {"campaign": TEXT, "version": WHOLE})
    new = components.schema(Definition, "validation")
    properties = new["properties"] | {"version": READ_VERSION}
    components.add("CustomRulesetNew", new | {"properties": properties})


def _told_apart(field: str, names: dict[str, str]) -> Json:
    mapping = {value: ref(name)["$ref"] for value, name in names.items()}
    return {
        "oneOf": [ref(name) for name in names.values()],
        "discriminator": {"propertyName": field, "mapping": mapping},
    }


def _record_paths(components: Components, model: type[Record]) -> Json:
    name = component_name(model.__module__, f"{model.__name__}Record")
    components.add_record(model, name, {"campaign": TEXT, "version": WHOLE})
    noun, base = model.stored_as.replace("-", "_"), f"{CAMPAIGN}/{model.route}/"
    one = base if model.single else f"{base}{{{noun}_id}}/"
    paths: Json = {}

    def add(verb: str, path: str, called: str, responses: Json, **more: Any) -> None:
        if verb == "get" or not model.read_only:
            operation = _operation(path, called, model.route, responses, **more)
            paths.setdefault(path, {})[verb] = operation

    record = json_body(ref(name))
    if not model.single:
        listed = {"200": json_body(list_of(name))}
        add(
            "get",
            base,
            f"list_{model.route.replace('-', '_')}",
            listed,
            extra=parameters_of(Paging),
        )
        if model is not Member:
            add("post", base, f"create_{noun}", {"201": record}, takes=f"{name}New", extra=[KEY])
    add("get", one, f"get_{noun}", {"200": record})
    patch = f"{name}Patch"
    add("patch", one, f"update_{noun}", {"200": record}, takes=patch, extra=[IF_MATCH, KEY])
    if not model.single:
        add("delete", one, f"delete_{noun}", {"204": {"description": "Done"}}, extra=[IF_MATCH])
    for report in model.reports:
        answer = {"200": json_body(components.ref(model.report_model(report), "serialization"))}
        about = inspect.getdoc(getattr(model, report)) or ""
        add("get", f"{one}{report}/", f"get_{noun}_{report}", answer, about=about)
    return paths


def _action_paths(components: Components, action: Action[Any, Any]) -> Json:
    name, called = re.sub(r"[/-]", "", action.name.title()), re.sub(r"[/-]", "_", action.name)
    params = components.schema(action.params, "validation")
    envelope = components.schema(Envelope, "validation")
    request = f"{name}Request"
    components.add(request, params | {"properties": params["properties"] | envelope["properties"]})

    result = {"anyOf": [components.ref(action.result, "serialization"), ref("NoResult")]}
    responses = {"201": json_body(components.extend("Entry", f"{name}Entry", {"result": result}))}
    if action in (editing.edit, change_house_rules):
        responses["204"] = {"description": "Nothing changed"}
    path = f"{CAMPAIGN}/actions/{action.name}/"
    tag = f"{action.name.rpartition('/')[0]} actions".strip()
    post = _operation(
        path, f"do_{called}", tag, responses, takes=request, extra=[KEY], about=action.description
    )
    paths = {path: {"post": post | {"summary": action.title}}}
    if action.odds_rule:
        odds = components.ref(get_type_hints(action.odds_rule)["return"], "serialization")
        path = f"{CAMPAIGN}/odds/{action.name}/"
        post = _operation(
            path, f"get_{called}_odds", "odds", {"200": json_body(odds)}, takes=request
        )
        paths[path] = {"post": post}
    return paths


def _operation(
    path: str,
    called: str,
    tag: str,
    responses: Json,
    *,
    takes: str = "",
    extra: Sequence[OpenApiParameter] = (),
    about: str = "",
) -> Json:
    in_path = [
        OpenApiParameter(name, str, OpenApiParameter.PATH, required=True)
        for name in re.findall(r"{(\w+)}", path)
    ]
    operation = {
        "operationId": called,
        "description": about,
        "tags": [tag],
        "parameters": [parameter(each) for each in (*in_path, *extra)],
        "security": [{BearerScheme.name: []}],
        "responses": responses,
    }
    if takes:
        operation["requestBody"] = json_body(ref(takes)) | {"required": True}
    return operation
