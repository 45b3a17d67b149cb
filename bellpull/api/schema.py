"""Completes the OpenAPI document with what the games define: sheets, records and actions."""

import inspect
import json
import re
from collections.abc import Iterator
from typing import Any, get_type_hints

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from pydantic import BaseModel

from bellpull.api.components import Components, Mode, component_name
from bellpull.api.errors import Error
from campaigns.api.base import Paging, list_of, ref
from campaigns.api.play import Outcomes
from rules.actions import Action, Envelope
from rules.campaign import CampaignState, Member
from rules.fields import Json
from rules.games import GAMES
from rules.people import Role
from rules.records import Prompt, Record
from rules.visibility import SeenEntry

CAMPAIGN = "/api/v1/campaigns/{campaign_id}"
TEXT, WHOLE = {"type": "string"}, {"type": "integer"}
ERRORS = {
    "400": "Bad input",
    "401": "No valid token",
    "403": "A member who may not",
    "404": "Nothing that the caller may know of",
    "409": "The rules refuse it",
    "412": "Stale If-Match",
    "413": "Too large",
    "429": "Too many writes: see Retry-After",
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
    routed = list(
        {m.route: m for game in games for m in game.all_records.values() if m.route}.values()
    )
    components = Components(_models(actions, routed))
    components.add("Entry", components.schema(SeenEntry, "serialization"))
    _add_campaign(components)
    _add_characters(components)
    for model in routed:
        result["paths"] |= _record_paths(components, model)
    for action in actions:
        result["paths"] |= _action_paths(components, action)

    for path in result["paths"].values():
        for verb, operation in path.items():
            statuses = list(ERRORS)[:4] if verb == "get" else ERRORS
            operation["responses"] |= {s: _body(ref("Error"), ERRORS[s]) for s in statuses}
    schemas = result["components"].get("schemas", {}) | components.schemas
    result["components"]["schemas"] = _reachable(result["paths"], schemas)
    return result


def _models(
    actions: list[Action[Any, Any]], routed: list[type[Record]]
) -> Iterator[tuple[type[BaseModel], Mode]]:
    sheets = [sheet for game in GAMES.values() for sheet in game.sheets]
    records: list[type[BaseModel]] = [CampaignState, *routed, *sheets]
    taken: list[type[BaseModel]] = [Envelope, *(action.params for action in actions)]
    given: list[type[BaseModel]] = [Error, SeenEntry, Prompt, Outcomes]
    given += [action.result for action in actions]
    given += [model.report_model(report) for model in routed for report in model.reports]
    yield from ((model, "validation") for model in records + taken)
    yield from ((model, "serialization") for model in records + given)
    for action in actions:
        if action.odds_rule:
            yield get_type_hints(action.odds_rule)["return"], "serialization"


def _add_campaign(components: Components) -> None:
    game = {"type": "string", "enum": list(GAMES)}
    role = {"type": "string", "enum": [role.value for role in Role]}
    components.add_record(CampaignState, "Campaign", {"game": game, "role": role, "seq": WHOLE})
    new = components.schemas["CampaignNew"]
    new["properties"] = {k: v for k, v in new["properties"].items() if k != "scene"} | {
        "game": game
    }
    new["required"].append("game")


def _add_characters(components: Components) -> None:
    names = []
    for game in GAMES.values():
        added = {"campaign": TEXT, "version": WHOLE, "game": TEXT | {"const": game.key}}
        for sheet in game.sheets:
            names.append(component_name(sheet.__module__, f"{sheet.__name__}Sheet"))
            components.add_record(
                sheet, names[-1], added | {"portrait_url": {"type": ["string", "null"]}}
            )
    for form in ("", "New", "Patch"):
        components.add(f"Character{form}", {"anyOf": [ref(name + form) for name in names]})


def _record_paths(components: Components, model: type[Record]) -> Json:
    name = component_name(model.__module__, f"{model.__name__}Record")
    components.add_record(model, name, {"campaign": TEXT, "version": WHOLE})
    route, base = model.route, f"{CAMPAIGN}/{model.route}/"
    one = base if model.single else base + "{record_id}/"

    def operation(path: str, verb: str, responses: Json, takes: str = "") -> Json:
        request = ref(name + takes) if takes else None
        return _operation(path, f"{route}_{verb}", route, responses, request)

    paths = {
        one: {
            "get": operation(one, "retrieve", {"200": _body(ref(name))}),
            "patch": operation(one, "update", {"200": _body(ref(name))}, "Patch"),
        }
    }
    if not model.single:
        paths[one]["delete"] = operation(one, "destroy", {"204": {"description": "Done"}})
        paths[base] = {"get": operation(base, "list", {"200": _body(list_of(name))})}
        paths[base]["get"]["parameters"] += [
            {"name": field, "in": "query", "schema": schema}
            for field, schema in Paging.model_json_schema()["properties"].items()
        ]
        if model is not Member:
            paths[base]["post"] = operation(base, "create", {"201": _body(ref(name))}, "New")
    for report in model.reports:
        path = f"{base}{{record_id}}/{report}/"
        answer = _body(components.ref(model.report_model(report), "serialization"))
        described = {"description": inspect.getdoc(getattr(model, report)) or ""}
        paths[path] = {"get": operation(path, report, {"200": answer}) | described}
    if model.read_only:
        return {path: {"get": verbs["get"]} for path, verbs in paths.items()}
    return paths


def _action_paths(components: Components, action: Action[Any, Any]) -> Json:
    name = re.sub(r"[/-]", "", action.name.title())
    game = action.name.rpartition("/")[0]
    params = components.schema(action.params, "validation")
    params["properties"] = (
        params["properties"] | components.schema(Envelope, "validation")["properties"]
    )
    request = components.add(f"{name}Request", params)

    results = [components.ref(action.result, "serialization")]
    results.append({"type": "object", "description": "Empty when blind; `state` when it waits."})
    typed = {"type": "object", "properties": {"result": {"anyOf": results}}}
    entry = components.add(f"{name}Entry", {"allOf": [ref("Entry"), typed]})

    path = f"{CAMPAIGN}/actions/{action.name}/"
    responses = {"201": _body(entry), "204": {"description": "Nothing changed"}}
    post = _operation(path, f"do{name}", f"{game} actions".strip(), responses, request)
    post |= {"summary": action.title, "description": action.description}
    post["parameters"].append({"name": "Idempotency-Key", "in": "header", "schema": TEXT})
    paths = {path: {"post": post}}
    if action.odds_rule:
        odds = components.ref(get_type_hints(action.odds_rule)["return"], "serialization")
        path = f"{CAMPAIGN}/odds/{action.name}/"
        paths[path] = {
            "post": _operation(path, f"odds{name}", "odds", {"200": _body(odds)}, request)
        }
    return paths


def _operation(path: str, name: str, tag: str, responses: Json, request: Json | None) -> Json:
    in_path = re.findall(r"{(\w+)}", path)
    operation = {
        "operationId": name,
        "tags": [tag],
        "parameters": [
            {"name": n, "in": "path", "required": True, "schema": TEXT} for n in in_path
        ],
        "security": [{BearerScheme.name: []}],
        "responses": responses,
    }
    if request:
        operation["requestBody"] = _body(request) | {"required": True}
    return operation


def _body(schema: Json, description: str = "") -> Json:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _reachable(paths: Json, schemas: Json) -> Json:
    """Only the components that some path uses."""
    used: Json = {}
    unread = [paths]
    while unread:
        for name in re.findall(
            r'"#/components/schemas/([^"]+)"', json.dumps(unread.pop(), default=str)
        ):
            if name not in used:
                used[name] = schemas[name]
                unread.append(used[name])
    return dict(sorted(used.items()))
