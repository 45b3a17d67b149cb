import re

import pytest
from django.test import Client
from rest_framework.test import APIClient

from bellpull.accounts import links
from bellpull.models import Token, User
from tests.factories import PASSWORD, UserFactory
from tests.people import Group, api_client

pytestmark = pytest.mark.django_db


def sign_in(name, password=PASSWORD):
    return Client().post("/sign-in/", {"username": name, "password": password}).status_code


def test_the_first_account_link_works_once_and_opening_it_uses_nothing_up(client):
    url = f"/welcome/{links.first_account_code()}/"
    assert [client.get(each).status_code for each in ("/welcome/guess/", url, url)] == [
        404,
        200,
        200,
    ]
    client.post(url, {"username": "host", "password": PASSWORD})
    assert User.objects.get().is_admin
    assert Client().post(url, {"username": "late", "password": PASSWORD}).status_code == 404


@pytest.mark.parametrize("name", ["Zoë O'Neil", "花子", "अनिता"])
def test_an_invite_makes_an_account_in_any_script(group, client, name):
    url = group.gm.api.post(f"{group.api}invites/", {}).json()["url"]
    assert client.post(url, {"username": name, "password": PASSWORD}).url == (
        f"{group.url}notebook/"
    )
    assert client.get(group.url).status_code == 200
    assert sign_in(f" {name.upper()} ") == 302


@pytest.mark.parametrize(
    ("name", "password", "says"), [("OWNER", PASSWORD, "taken"), ("new", "short", "too short")]
)
def test_a_refused_sign_up_keeps_the_name_and_makes_nothing(group, client, name, password, says):
    url, before = group.gm.api.post(f"{group.api}invites/", {}).json()["url"], User.objects.count()
    page = client.post(url, {"username": name, "password": password}).text
    assert (says in page, f'value="{name}"' in page, User.objects.count()) == (True, True, before)


def test_failed_sign_ins_lock_one_name_and_not_the_household():
    UserFactory(username="one")
    UserFactory(username="two")
    for attempt in range(10):
        sign_in("ONE" if attempt % 2 else "one", "wrong")
    assert (sign_in("one"), sign_in("two")) == (429, 302)


def test_changing_a_password(group):
    new = {"new_password1": "quite-another-one", "new_password2": "quite-another-one"}
    group.owner.pages.post("/account/password/", {"old_password": PASSWORD, **new})
    assert (sign_in("owner"), sign_in("owner", "quite-another-one")) == (200, 302)
    assert group.owner.page().status_code == 200


def test_an_admin_makes_a_reset_link_that_works_once(group, client):
    assert group.gm.pages.post("/people/", {"reset": group.owner.id}).status_code == 403
    User.objects.filter(id=group.gm.id).update(is_admin=True)
    page = group.gm.pages.post("/people/", {"reset": group.owner.id}).text
    link = re.search(r'http://testserver(/password/[^"]+)', page)[1]
    Client().get(link, follow=True)  # as a chat program would, for its preview
    client.post(
        client.get(link).url, {"new_password1": "brand-new-one", "new_password2": "brand-new-one"}
    )
    assert client.get(group.url).status_code == 200
    assert "has been used" in Client().get(link, follow=True).text


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(group):
    secret = re.search(r"bp_[\w-]+", group.owner.pages.post("/account/", {"name": "Bot"}).text)[0]
    client = APIClient(headers={"Authorization": f"Bearer {secret}"})
    token = {"label": "Bot", "read_only": False, "campaign": None}
    me = {"id": group.owner.id, "username": "owner", "token": token}
    assert client.get("/api/v1/me/").json() == me
    assert secret not in str(Token.objects.values()) + group.owner.pages.get("/account/").text
    revoke = f"/account/tokens/{Token.objects.get().id}/revoke/"
    assert group.other.pages.post(revoke).status_code == 404
    group.owner.pages.post(revoke)
    assert client.get("/api/v1/me/").status_code == 401


def test_a_read_only_token_reads_and_asks_for_odds(group):
    client, body = api_client(group.gm.account, read_only=True), {"expression": "d6+0>3"}
    assert client.get(group.api).status_code == 200
    assert client.post(f"{group.api}odds/roll/", body).json()["chance"] == "1/2"
    assert client.post(f"{group.api}actions/roll/", body).status_code == 403


def test_a_token_held_to_one_campaign_knows_of_no_other(group, odile):
    other = Group(suffix="2")
    code = other.gm.api.post(f"{other.api}invites/", {}).json()["code"]
    group.owner.api.post(f"/api/v1/invites/{code}/accept/")
    client = api_client(group.owner.account, campaign_id=other.id)
    assert [each["id"] for each in client.get("/api/v1/campaigns/").json()["results"]] == [other.id]
    assert client.get(f"/api/v1/characters/{odile}/").status_code == 404
    assert client.post("/api/v1/campaigns/", {"name": "A", "game": "maid"}).status_code == 403


def test_a_signed_out_request_from_a_page_gets_a_sentence_not_a_redirect(group, client):
    response = client.post(f"{group.url}say/", {"text": "Hi"}, headers={"HX-Request": "true"})
    assert (response.status_code, "signed out" in response.text) == (401, True)


def test_forms_need_their_csrf_token(group):
    client = Client(enforce_csrf_checks=True)
    client.cookies = group.owner.pages.cookies
    assert client.post(f"{group.url}say/", {"text": "Hi"}).status_code == 403
