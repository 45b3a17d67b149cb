"""A real server sends mail and webhooks to mocks on loopback that insist on TLS."""

import re
from contextlib import ExitStack
from email import message_from_bytes, policy

import httpx
import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from campaigns.webhooks.messages import Message
from campaigns.webhooks.sending import send
from tests.clients import new_campaign, post
from tests.receiver import Receiver
from tests.server import Server, eventually

LOGIN = (b"gm@example.org", b"se/cr+et")


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if not session.authenticated:
            return "530 Sign in first"
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def check_login(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == LOGIN, handled=False)


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack.callback


@pytest.fixture
def https_receiver(tls, cleanup):
    receiver = Receiver(tls)
    cleanup(receiver.stop)
    return receiver


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_mail_goes_out_with_tls_and_a_login(tls, tmp_path, unused_port, cleanup, scheme):
    mailbox = Mailbox()
    security = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtp+ssl": {"ssl_context": tls, "auth_require_tls": False},  # It counts only STARTTLS.
    }[scheme]
    smtp = Controller(
        mailbox, "127.0.0.1", unused_port, authenticator=check_login, ready_timeout=60, **security
    )
    smtp.start()
    cleanup(smtp.stop)
    url = f"{scheme}://gm%40example.org:se%2Fcr+et@localhost:{unused_port}"
    server = Server(tmp_path / "data", EMAIL_URL=url)
    cleanup(server.stop)
    server.start()
    server.run("shell", "-c", "User.objects.create_user('Zoë', email='zoe@example.org')")

    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as web:
        web.get("/forgotten/")
        form = {"email": "zoe@example.org", "csrfmiddlewaretoken": web.cookies["bellpull_csrf"]}
        web.post("/forgotten/", data=form)
        [email] = eventually(lambda: mailbox)
        assert (email["From"], email["To"]) == ("gm@example.org", "zoe@example.org")
        assert "Zoë" in email.get_content()
        assert web.get(re.search(r"http\S+", email.get_content())[0]).status_code == 302


def test_a_webhook_is_delivered_over_https(https_receiver, tmp_path, cleanup):
    server = Server(tmp_path / "data", BELLPULL_WEBHOOKS_ALLOW_PRIVATE="1")
    cleanup(server.stop)
    server.run("adduser", "host")
    with server.start().api("host") as api:
        campaign = new_campaign(api)
        api.post(f"{campaign}webhooks/", json={"url": https_receiver.url}).raise_for_status()
        post(api, campaign, "Hello")
    assert eventually(lambda: https_receiver.bodies)[0]["entry"]["text"] == "Hello"


def test_a_webhook_checks_the_certificates_name_and_authority(
    https_receiver, settings, monkeypatch
):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    message = Message(body=b"{}", headers={})
    by_number = https_receiver.url.replace("localhost", "127.0.0.1")
    assert "CERTIFICATE_VERIFY_FAILED" in send(by_number, message).fault
    assert send(https_receiver.url, message).fault == ""
    monkeypatch.delenv("SSL_CERT_FILE")
    assert send(https_receiver.url, message).fault
    assert len(https_receiver.requests) == 1
