"""How many queries each common request makes. Raise a budget only for a reason."""

from contextlib import contextmanager
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.bellpull.archive.files import send

# A test's own transaction adds savepoints, and PostgreSQL a notice and the rate limit's tally.
NOT_COUNTED = ("SAVEPOINT", "pg_notify", "bellpull_writecount")


@contextmanager
def counted():
    made = []
    with CaptureQueriesContext(connection) as context:
        yield made
    made += [q["sql"] for q in context if not any(word in q["sql"] for word in NOT_COUNTED)]


def key():
    return {"Idempotency-Key": uuid4().hex}


def from_page(person, route, **data):
    return person.pages.post(person.group.url + route, data, headers=key() | {"HX-Request": "true"})


def check(odile):
    return {"character": odile, "attribute": "skill", "target": 8}


# Each takes the group and a maid. Two of an API request's queries are the token and the seat.
BY_API = {
    "a character": (3, lambda g, odile: g.owner.read(odile)),
    "the campaign": (3, lambda g, odile: g.owner.get()),
    "the cast": (3, lambda g, odile: g.owner.get("characters/")),
    "the members": (3, lambda g, odile: g.owner.get("members/")),
    "the log": (4, lambda g, odile: g.owner.get("log/")),
    "what waits": (3, lambda g, odile: g.owner.get("pending/")),
    "odds": (5, lambda g, odile: g.owner.api.post(f"{g.api}odds/maid/check/", check(odile))),
    "a post": (5, lambda g, odile: g.owner.act("post", text="brb")),
    "plain dice": (6, lambda g, odile: g.owner.act("roll", expression="2d6")),
    "a check": (8, lambda g, odile: g.owner.act("maid/check", **check(odile))),
    "an edit": (12, lambda g, odile: g.owner.patch(odile, weapon="A mop")),
    "an award": (8, lambda g, odile: g.gm.act("maid/favor", characters=[odile], amount="2")),
}
# Three of a page's are the sign-in, the account and the seat, and one is the idempotency key.
FROM_A_PAGE = {
    "a post": (7, lambda g, odile: from_page(g.owner, "say/", text="brb")),
    "a post in character": (
        9,
        lambda g, odile: from_page(g.owner, "say/", text="Tea?", character=odile),
    ),
    "plain dice": (8, lambda g, odile: from_page(g.owner, "say/", text="/r 2d6")),
    "a check": (10, lambda g, odile: from_page(g.owner, "act/maid/check/", **check(odile))),
    "an award": (
        11,
        lambda g, odile: from_page(g.gm, "act/maid/favor/", characters=odile, amount="2"),
    ),
    "an edit": (
        13,
        lambda g, odile: from_page(
            g.owner, f"records/character/{odile}/field/", path='["weapon"]', was='""', value="A mop"
        ),
    ),
}


def queries_of(send_request, group, odile):
    for number in range(5):  # so that a query for each of them would show
        group.other.character(name=f"Guest {number}")
    for person in (group.gm, group.owner):
        assert person.api and person.pages  # noqa: PT018 - Signing in is not part of it.
    with counted() as made:
        response = send_request(group, odile)
    assert response.status_code in (200, 201, 204), response.content
    return made


@pytest.mark.parametrize("name", BY_API)
def test_a_request_to_the_api(group, odile, name):
    budget, send_request = BY_API[name]
    made = queries_of(send_request, group, odile)
    assert len(made) <= budget, made


@pytest.mark.parametrize("name", FROM_A_PAGE)
def test_a_write_from_a_page(group, odile, name):
    budget, send_request = FROM_A_PAGE[name]
    made = queries_of(send_request, group, odile)
    assert any(query.startswith('INSERT INTO "campaigns_entry"') for query in made)
    assert len(made) <= budget, made


def test_a_cast_is_imported_in_as_many_queries_whatever_its_size(group):
    def queries(size):
        rows = "".join(f"Guest {n},{group.owner.account.username}\n" for n in range(size))
        with counted() as made:
            response = send(
                group.gm, f"{group.api}characters/import/", f"Name,Player\n{rows}".encode()
            )
        assert len(response.json()["characters"]) == size
        return len(made)

    queries(1)
    assert queries(40) == queries(2)
