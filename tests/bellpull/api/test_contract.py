import json
import re
from functools import cache

import jsonschema
import pytest
from django.test import Client
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from bellpull.demo import add_demos
from rules.games import GAMES
from tests.people import api_client

CAMPAIGN = "/api/v1/campaigns/{campaign_id}/"


@cache
def schema():
    return Client().get("/api/v1/schema/").json()


def check(data, path, verb="get", status="200"):
    answer = schema()["paths"][path][verb]["responses"][status]["content"]["application/json"]
    jsonschema.validate(data, answer["schema"] | {"components": schema()["components"]})


def test_the_schema_is_valid_and_no_two_classes_share_a_name():
    validate_schema(schema())
    assert not GENERATOR_STATS
    assert [name for name in schema()["components"]["schemas"] if "__" in name] == []


def test_each_action_has_its_own_typed_request():
    for game in GAMES.values():
        for name, action in game.all_actions.items():
            body = json.dumps(
                schema()["paths"][f"{CAMPAIGN}actions/{name}/"]["post"]["requestBody"]
            )
            request = schema()["components"]["schemas"][re.search(r"schemas/(\w+)", body)[1]]
            fields = {info.alias or field for field, info in action.params.model_fields.items()}
            assert set(request["properties"]) == fields | {"note", "scene", "audience", "dice"}


def test_requests_list_no_computed_fields():
    sheets = schema()["components"]["schemas"]
    assert "uniform_penalty" in sheets["MaidMaidSheet"]["properties"]
    assert "uniform_penalty" not in sheets["MaidMaidSheetPatch"]["properties"]


def operations():
    return [(path, *each) for path, verbs in schema()["paths"].items() for each in verbs.items()]


def test_operations_and_their_parameters_are_named_one_way():
    names = [operation["operationId"] for _path, _verb, operation in operations()]
    verbs = "list|get|create|update|delete|do|set|accept|restore|export|import|preview|stream|test"
    assert [name for name in names if not re.fullmatch(rf"({verbs})_[a-z0-9_]+", name)] == []
    assert len(set(names)) == len(names)
    in_paths = set(re.findall(r"{(\w+)}", " ".join(schema()["paths"])))
    assert {name for name in in_paths if not name.endswith("_id")} == {"seq", "code", "version"}


def test_conditional_requests_and_empty_answers_are_declared():
    for path, verb, operation in operations():
        headers = {each["name"] for each in operation.get("parameters", [])}
        answers = operation["responses"]
        if verb == "get" and "application/json" in answers["200"]["content"]:
            assert ("If-None-Match" in headers, "304" in answers) == (True, True), path
        if verb == "patch" and "webhooks" not in path:
            assert "If-Match" in headers, path
        if "/actions/" in path:
            may_do_nothing = ("/edit/", "/change-house-rules/", "/dismiss-prompt/")
            assert ("204" in answers) == path.endswith(may_do_nothing), path


def test_components_suit_a_client_generator():
    components = schema()["components"]["schemas"]
    assert [name for name, each in components.items() if each["title"] != name] == []
    assert '"allOf"' not in json.dumps(schema())
    assert components["Character"]["discriminator"]["propertyName"] == "game"
    assert set(components["WebhookNew"]["required"]) == {"url"}
    for name in ("Entry", "Roll", "Settings", "MaidItem", "Error"):
        assert "additionalProperties" not in components[name]
    assert components["RollRequest"]["additionalProperties"] is False


def test_a_generated_client_sends_no_field_of_a_record_unasked():
    components = schema()["components"]["schemas"]
    for name, each in components.items():
        if name.endswith(("Patch", "SheetNew")):
            for field in each.get("properties", {}).values():
                assert "default" not in field, name
                nested = field.get("$ref", "").rpartition("/")[2]
                if name.endswith("Patch") and "properties" in components.get(nested, {}):
                    assert nested.endswith("Patch"), name
    patch = {
        "$ref": "#/components/schemas/NekoHeroSheetPatch",
        "components": schema()["components"],
    }
    jsonschema.validate({"skills": {"Witchcraft": None}, "attributes": {"yes": 2}}, patch)


def test_all_that_the_demos_serve_fits_the_schema(db):
    for account in add_demos().values():
        client = api_client(account)
        campaigns = client.get("/api/v1/campaigns/").json()
        check(campaigns, "/api/v1/campaigns/")
        for campaign in campaigns["results"]:
            routes = [
                each.route for each in GAMES[campaign["game"]].all_records.values() if each.route
            ]
            for route in ("characters", "log", "pending", *routes):
                response = client.get(f"/api/v1/campaigns/{campaign['id']}/{route}/")
                check(response.json(), f"{CAMPAIGN}{route}/", status=str(response.status_code))


@pytest.mark.parametrize(
    ("body", "kind", "status"),
    [
        (b"{", "application/json", 400),
        (b"[]", "application/json", 400),
        (b"null", "application/json", 400),
        (b"\xff\xfe\xfd", "application/json", 400),
        (b'{"text": "\\ud800"}', "application/json", 400),
        (b'{"\\ud800": 1}', "application/json", 400),
        (b'{"text": NaN}', "application/json", 400),
        (b'{"text": ' + b"9" * 5000 + b"}", "application/json", 400),
        (b"[" * 100_000, "application/json", 400),
        (b"text=Hello", "application/x-www-form-urlencoded", 400),
        (b" " * (2**20 + 1), "application/json", 413),
    ],
    ids=range(11),
)
def test_an_unreadable_body_gets_the_usual_error(group, body, kind, status):
    response = group.gm.api.generic("POST", f"{group.api}actions/post/", body, kind)
    assert (response.status_code, set(response.json())) == (status, {"code", "detail", "fields"})


def test_every_error_has_one_shape(group, client):
    responses = {
        401: client.get(group.api),
        404: group.gm.api.get("/api/v1/no/such/thing/"),
        405: group.gm.api.put(group.api),
    }
    for status, response in responses.items():
        assert (response.status_code, set(response.json())) == (
            status,
            {"code", "detail", "fields"},
        )


def test_a_browsers_sign_in_is_no_token(group):
    assert group.gm.pages.get(group.api).status_code == 401
