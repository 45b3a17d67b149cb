import re
from datetime import timedelta
from smtplib import SMTPAuthenticationError, SMTPDataError, SMTPRecipientsRefused
from ssl import SSLCertVerificationError
from unittest.mock import Mock

import django
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from bellpull import environment
from bellpull.accounts import email as mail
from campaigns.models import Membership
from tests.factories import PASSWORD


@pytest.fixture
def subscribed(group, settings):
    settings.SENDS_EMAIL = True
    form = {"email": "owner@example.org", "email_when_waiting": "on", "password": PASSWORD}
    assert (
        group.owner.pages.post("/account/email/", form | {"password": "wrong"}).status_code == 200
    )
    assert group.owner.pages.post("/account/email/", form).status_code == 302


def ask(group, character, **more):
    roll = {"action": "roll", "params": {"expression": "d6"}}
    group.gm.do("request-roll", characters=[character], **roll, **more)


def send_later():
    Membership.objects.update(email_after=timezone.now())
    mail.send_due()


def test_one_email_for_what_waits_and_another_for_a_reminder(group, subscribed, mailoutbox):
    group.gm.api.patch(group.api, {"name": "Hall\nBcc: x@example.org"})
    ask(group, group.owner.character(name="<O'Dile>"))
    ask(group, group.other.character())
    mail.send_due()
    group.gm.do("post", text="Anyone?")
    send_later()
    [email] = mailoutbox
    assert (email.recipients(), "\n" in email.subject) == (["owner@example.org"], False)
    assert re.findall("^- (.*):.*:", email.body, re.M) == ["<O'Dile>"]
    assert group.url in email.body

    group.gm.do("remind", account=group.owner.id)
    send_later()
    assert len(mailoutbox) == 2


def test_an_email_that_fails_is_sent_later(group, odile, subscribed, mailoutbox, monkeypatch):
    def refuse(*args):
        raise ConnectionRefusedError

    ask(group, odile)
    with monkeypatch.context() as patch:
        patch.setattr(mail, "send_mail", refuse)
        mail.send_due()
    mail.send_due()
    assert mailoutbox == []
    send_later()
    assert len(mailoutbox) == 1


def test_a_forgotten_password_is_reset_by_email(group, subscribed, client, mailoutbox):
    for address in ("OWNER@example.org", "owner@example.org", "nobody@example.org"):
        assert "on its way" in client.post("/forgotten/", {"email": address}).text
        mail.send_due()
    [email] = mailoutbox
    form = client.get(re.search(r"/password/\S+", email.body)[0]).url
    client.post(form, {"new_password1": "brand-new-one", "new_password2": "brand-new-one"})
    assert client.get(group.url).status_code == 200


@pytest.mark.parametrize(
    ("fault", "tries"),
    [
        (ConnectionRefusedError(), 2),
        (SSLCertVerificationError(), 2),
        (SMTPRecipientsRefused({"owner@example.org": (450, b"Greylisted")}), 2),
        (SMTPDataError(451, b"Later"), 2),
        (SMTPRecipientsRefused({"owner@example.org": (550, b"No such user")}), 1),
        (SMTPAuthenticationError(535, b"Wrong password"), 1),
        (ValueError("Invalid address"), 1),
    ],
)
@pytest.mark.parametrize("kind", ["reset", "waiting"])
def test_only_a_passing_failure_is_tried_again(
    group, odile, subscribed, monkeypatch, move_clock, caplog, kind, fault, tries
):
    monkeypatch.setattr(mail, "send_mail", Mock(side_effect=[fault, 1]))
    mail.ask_for_reset("owner@example.org") if kind == "reset" else ask(group, odile)
    mail.send_due()
    mail.send_due()
    assert (mail.send_mail.call_count, "Could not email owner" in caplog.text) == (1, True)
    for _ in range(2):
        move_clock(minutes=6)
        mail.send_due()
    assert mail.send_mail.call_count == tries


def test_asking_again_after_a_failure_sends_at_once(subscribed, monkeypatch):
    monkeypatch.setattr(mail, "send_mail", Mock(side_effect=[ConnectionRefusedError, 1]))
    for _ in range(3):
        mail.ask_for_reset("owner@example.org")
        mail.send_due()
    assert mail.send_mail.call_count == 2


def test_a_reset_is_given_up_after_a_day(subscribed, mailoutbox, move_clock):
    mail.ask_for_reset("owner@example.org")
    move_clock(hours=25)
    mail.send_due()
    assert mailoutbox == []


def test_setting_the_clock_back_holds_no_email_up(group, odile, subscribed, mailoutbox, move_clock):
    for _ in range(2):
        ask(group, odile)
        mail.ask_for_reset("owner@example.org")
        mail.send_due()
        move_clock(hours=-1)
    assert len(mailoutbox) == 4


@pytest.mark.parametrize(
    ("zones", "due"),
    [
        ([], "Due Thu 2 Jul, 02:30, UTC time"),
        (["Asia/Tokyo"], "Due Thu 2 Jul, 11:30, Asia/Tokyo time"),
        (
            ["Asia/Tokyo", "America/New_York", "../no"],
            "Due Wed 1 Jul, 22:30, America/New York time",
        ),
    ],
)
def test_a_deadline_is_in_the_readers_last_zone(group, odile, subscribed, mailoutbox, zones, due):
    for zone in zones:
        group.owner.pages.get("/waiting/", headers={"X-Time-Zone": zone})
    group.gm.pages.get("/waiting/", headers={"X-Time-Zone": "Europe/Paris"})
    ask(group, odile, due="2099-07-02T02:30:00Z")
    mail.send_due()
    assert due in mailoutbox[0].body


@pytest.mark.parametrize(
    ("url", "port", "setting"),
    [
        ("smtps://mail.example.org", 587, "EMAIL_USE_TLS"),
        ("smtps://mail.example.org:465", 465, "EMAIL_USE_SSL"),
        ("smtp+tls://mail.example.org:465", 465, "EMAIL_USE_SSL"),
        ("smtp+ssl://mail.example.org", 465, "EMAIL_USE_SSL"),
    ],
)
def test_the_kind_of_tls_suits_the_port(monkeypatch, url, port, setting):
    monkeypatch.setenv("EMAIL_URL", url)
    monkeypatch.setattr(django, "VERSION", (5, 2))
    config = environment.email(None)
    assert config["EMAIL_PORT"] == port
    assert [name for name in config if "_USE_" in name and config[name]] == [setting]


@pytest.mark.parametrize("password", ["a/b", "12/b", "a?b", "a#b", "a?b/c", "a[b"])
def test_a_password_that_needs_escaping_gets_a_hint(monkeypatch, tmp_path, password):
    monkeypatch.setenv("EMAIL_URL", f"smtp+tls://gm:{password}@mail.example.org")
    monkeypatch.setenv("DATABASE_URL", f"postgres://gm:{password}@db.example.org/bellpull")
    with pytest.raises(ImproperlyConfigured, match=r"EMAIL_URL .* %2F"):
        environment.email(None)
    with pytest.raises(ImproperlyConfigured, match=r"DATABASE_URL .* %2F"):
        environment.database(tmp_path)


def test_with_no_email_url_nothing_offers_email(group, client):
    assert client.get("/forgotten/").status_code == 404
    assert "/account/email/" not in group.owner.pages.get("/account/").text


def test_email_url_gives_the_settings_that_this_django_wants(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://gm%40example.org:secret@mail.example.org")
    monkeypatch.setattr(django, "VERSION", (6, 0))
    expected = {"EMAIL_PORT": 587, "EMAIL_USE_TLS": True, "DEFAULT_FROM_EMAIL": "gm@example.org"}
    assert environment.email(None).items() >= expected.items()

    monkeypatch.setattr(django, "VERSION", (6, 1))
    options = {"host": "mail.example.org", "port": 587, "use_tls": True, "timeout": 20}
    options |= {"username": "gm@example.org", "password": "secret"}
    mailer = {"BACKEND": "django.core.mail.backends.smtp.EmailBackend", "OPTIONS": options}
    assert environment.email(None) == {
        "MAILERS": {"default": mailer},
        "DEFAULT_FROM_EMAIL": "gm@example.org",
    }


def choose(group, **choices):
    assert group.owner.api.post("/api/v1/me/notices/", choices).status_code == 200


def test_email_follows_the_choices_and_waits_out_quiet_hours(
    group, odile, subscribed, mailoutbox, move_clock
):
    hours = [f"{timezone.now() + timedelta(hours=n):%H:%M}" for n in (-1, 2)]
    choose(group, quiet_from=hours[0], quiet_until=hours[1], campaigns={group.id: ["mention"]})
    ask(group, odile)
    seq = group.gm.do("post", text="Tea, @owner?")["seq"]
    mail.send_due()
    assert mailoutbox == []
    move_clock(hours=2, minutes=1)
    mail.send_due()
    [email] = mailoutbox
    assert (re.findall("^- (.*)", email.body, re.M), f"at={seq}" in email.body) == (
        ["gm mentions you."],
        True,
    )


def test_a_digest_comes_once_a_day(group, odile, subscribed, mailoutbox, move_clock):
    choose(group, digest=True)
    ask(group, odile)
    mail.send_due()
    assert mailoutbox == []
    move_clock(days=1)
    for _ in range(2):
        mail.send_due()
    assert [(each.subject, "Odile" in each.body) for each in mailoutbox] == [
        ("What waits on you today", True)
    ]


def test_a_first_address_comes_with_its_notices_ticked(group, settings):
    settings.SENDS_EMAIL = True
    assert group.other.pages.get("/account/email/").context["form"]["email_when_waiting"].value()
