import re

import django
import pytest
from django.utils import timezone

from bellpull import environment, mail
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


def ask(group, character):
    group.gm.do("request-roll", characters=[character], action="roll", params={"expression": "d6"})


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
