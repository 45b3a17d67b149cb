from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from bellpull.models import Device
from bellpull.notices import pushing, web_push
from campaigns.webhooks import guard, sending
from tests.bellpull.accounts.test_email import ask, choose
from tests.campaigns.test_query_budgets import counted
from tests.factories import PASSWORD

DEVICE = "/account/notices/device/"


@pytest.fixture
def told(group, odile, push_service, move_clock):
    """Lets some time pass, and gives what the owner's device has had since it was last asked."""
    assert group.owner.pages.post(DEVICE, push_service.subscription()).status_code == 204

    def later(**amount):
        pushing.schedule()
        move_clock(**amount or {"seconds": 6})
        for each in pushing.due():
            pushing.send(each.id)
            pushing.send(each.id)  # as another server might
        found, push_service.delivered = push_service.delivered, []
        return found

    assert later() == []
    return later


def test_a_burst_is_one_notice_which_leads_to_the_prompt(group, odile, told, push_service):
    ask(group, odile, note="First")
    assert told(seconds=1) == []
    group.gm.do("post", text="Hurry, @owner")
    ask(group, group.other.character())
    [notice] = told()
    assert (notice["title"], notice["url"], notice["badge"]) == (
        "Thistledown",
        f"{group.url}waiting/",
        1,
    )
    assert (notice["body"][:5], notice["body"][-13:]) == ("Odile", "(And 1 more.)")
    assert push_service.signers == {web_push.public_key()}
    group.gm.do("post", text="Meanwhile…")
    assert told() == []
    group.gm.do("remind", account=group.owner.id)
    assert len(told()) == 1


def test_a_reply_that_is_owed_opens_the_post(group, odile, told):
    scene = group.gm.do("start-scene", name="Attic", characters=[odile])["scene"]
    seq = group.gm.do("post", text="A knock.", scene=scene)["seq"]
    [notice] = told()
    assert notice["body"] == "Your turn in Attic: gm wrote last."
    assert notice["url"] == f"{group.url}?scene={scene}&at={seq}"
    assert "A knock." in group.owner.pages.get(notice["url"]).text


def test_a_secret_from_her_is_no_notice(group, told):
    group.gm.do("post", text="About @owner…", to=[group.other.id])
    group.gm.do("post", text="Tea.\n:::secret other\n@owner did it\n:::")
    assert told() == []


def test_a_session_is_announced_an_hour_before_in_her_own_time(group, told):
    group.owner.pages.get("/waiting/", headers={"X-Time-Zone": "Asia/Tokyo"})
    at = timezone.now() + timedelta(hours=3)
    group.gm.do("plan-session", at=at.isoformat())
    assert told() == []
    assert [each["body"] for each in told(hours=2)] == [
        f"The session begins at {at + timedelta(hours=9):%H:%M}."
    ]


def test_it_waits_while_she_is_looking_and_through_her_quiet_hours(group, odile, told):
    group.owner.submit("looking/")
    ask(group, odile)
    assert told() == []
    hours = [f"{timezone.now() + timedelta(hours=n):%H:%M}" for n in (-1, 2)]
    choose(group, quiet_from=hours[0], quiet_until=hours[1])
    assert (told(minutes=5), len(told(hours=2))) == ([], 1)


def test_what_she_has_answered_or_muted_is_not_sent(group, odile, told):
    choose(group, campaigns={group.id: ["waiting"]})
    ask(group, odile)
    group.gm.do("post", text="Tea, @owner?")
    group.owner.do("roll", character=odile, expression="d6")
    assert told() == []


@pytest.mark.parametrize(("status", "devices", "retried"), [(410, 0, 0), (503, 1, 1), (400, 1, 0)])
def test_a_failure_is_retried_unless_it_is_for_good(
    group, odile, told, push_service, status, devices, retried
):
    push_service.answers = [(status, {}, b"")]
    ask(group, odile)
    assert (told(), len(told(minutes=6)), Device.objects.count()) == ([], retried, devices)


def test_signing_out_ends_them(group, told):
    group.owner.pages.post("/sign-out/")
    assert not Device.objects.exists()


def test_a_new_password_ends_them_on_other_devices(group, odile, told, push_service):
    other = Client()
    other.force_login(group.owner.account, "django.contrib.auth.backends.ModelBackend")
    other.post(DEVICE, push_service.subscription("/other"))
    new = dict.fromkeys(("new_password1", "new_password2"), "another-one-entirely")
    group.owner.pages.post("/account/password/", {"old_password": PASSWORD, **new})
    ask(group, odile)
    assert (len(told()), [each.endpoint for each in Device.objects.all()]) == (
        1,
        [push_service.url],
    )


def test_a_roll_that_changes_nothing_is_looked_at_for_nobody(group, told):
    group.gm.do("roll", expression="d6")
    with counted() as made:
        pushing.schedule()
    assert len(made) <= 5
    assert not group.campaign.memberships.exclude(push_at=None).exists()


def test_an_endpoint_goes_through_the_guard(
    group, odile, push_service, settings, monkeypatch, caplog
):
    settings.WEBHOOKS_ALLOW_PRIVATE, addresses = False, ["93.184.216.34"]
    monkeypatch.setattr(guard, "resolve", lambda host: addresses)
    monkeypatch.setattr(sending, "_post", lambda *args: pytest.fail("It tried to connect."))
    given = push_service.subscription() | {"endpoint": "https://push.invalid/a"}
    assert group.owner.pages.post(DEVICE, given).status_code == 204
    addresses.append("10.0.0.5")
    assert "private network" in group.owner.pages.post(DEVICE, given).text
    ask(group, odile)
    pushing.send(pushing.due().get().id)
    assert "private network" in caplog.text


@pytest.mark.parametrize(
    "wrong", [{"p256dh": "AAAA"}, {"auth": "é"}, {"auth": ""}, {"endpoint": "x"}]
)
def test_a_bad_subscription_is_refused(group, push_service, wrong):
    assert group.owner.pages.post(DEVICE, push_service.subscription() | wrong).status_code == 400


def test_the_choices_are_saved_from_the_page_and_read_in_the_api(group):
    form = {"campaign": group.id, f"reasons-{group.id}": ["reply"], "quiet_from": "22:00"}
    assert "Give both ends" in group.owner.pages.post("/account/notices/", form).text
    form |= {"quiet_until": "07:30", "discord_id": "ada"}
    assert "17 to 20 digits" in group.owner.pages.post("/account/notices/", form).text
    group.owner.pages.post("/account/notices/", form | {"discord_id": " 123456789012345678 "})
    assert group.owner.api.get("/api/v1/me/notices/").json() == {
        "quiet_from": "22:00:00",
        "quiet_until": "07:30:00",
        "digest": False,
        "discord_id": "123456789012345678",
        "campaigns": {group.id: ["reply"]},
    }


def test_the_manifest_has_icons_that_are_served(client):
    icons = client.get("/app.webmanifest").json()["icons"]
    assert [client.get(each["src"])["Content-Type"] for each in icons] == ["image/png"] * 3
