"""One attempt to deliver one message."""

import asyncio
import math
from contextlib import suppress
from dataclasses import dataclass, field, replace

import httpx
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.webhooks import guard
from campaigns.webhooks.messages import Message
from rules.fields import Json

DEADLINE_SECONDS = 10
LONGEST_ANSWER = 2**16
USUAL_WAIT, LONGEST_WAIT = 5.0, 3600.0


@dataclass(frozen=True)
class Attempt:
    fault: str = ""
    hopeless: bool = False  # this message will never be taken, though the next may be
    wait: float | None = None  # seconds, when the receiver asks us to slow down
    is_dead: bool = False  # no message will ever be taken
    has_more: bool = False  # the same entry may need another request
    status: int | None = None
    answer: Json = field(default_factory=dict)  # if the message asked for it, and it is an object


def send(address: str, message: Message) -> Attempt:
    url = httpx.URL(address)
    try:
        response = asyncio.run(_post(url, guard.vetted_addresses(url), message))
    except ValidationError as refused:
        return Attempt(refused.messages[0])
    except (TimeoutError, httpx.TimeoutException):
        return Attempt(_("There was no answer in %(n)d seconds.") % {"n": DEADLINE_SECONDS})
    except (OSError, httpx.HTTPError) as fault:
        return Attempt(_("It could not be reached: %(cause)s") % {"cause": str(fault)[:200]})
    return replace(_judged(response), status=response.status_code, answer=_answer(response))


def _judged(response: httpx.Response) -> Attempt:
    status = response.status_code
    if response.is_success:
        return Attempt()
    if 300 <= status < 400:
        return Attempt(
            _("It answered with a redirect, which is not followed. Give the final address.")
        )
    fault_text = _("It answered %(status)d.") % {"status": status}
    if status == 429:
        return Attempt(fault_text, wait=_wait_asked(response))
    return Attempt(fault_text, hopeless=status in (400, 413, 422))


async def _post(url: httpx.URL, addresses: list[str], message: Message) -> httpx.Response:
    # Async only for the one deadline over it all, which a trickling answer can't stretch.
    timeout = httpx.Timeout(DEADLINE_SECONDS, connect=DEADLINE_SECONDS / 3)
    # SSL_CERT_FILE counts, but no proxy does: it would connect to an address that nobody vetted.
    trusted = httpx.create_ssl_context()
    async with (
        asyncio.timeout(DEADLINE_SECONDS),
        httpx.AsyncClient(verify=trusted, trust_env=False, timeout=timeout) as client,
    ):
        for address in addresses[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await _post_to(client, url, address, message)
        return await _post_to(client, url, addresses[-1], message)


async def _post_to(
    client: httpx.AsyncClient, url: httpx.URL, address: str, message: Message
) -> httpx.Response:
    async with client.stream(
        message.method,
        url.copy_with(host=address),
        content=message.body,
        headers=message.headers | {"Host": url.netloc.decode(), "Accept-Encoding": "identity"},
        extensions={"sni_hostname": url.raw_host.decode()},
    ) as response:
        start = b""
        if message.needs_the_answer or response.status_code == 429:
            async for piece in response.aiter_raw():
                start += piece
                if len(start) > LONGEST_ANSWER:  # The rest, however long, is left unread.
                    break
        waits = {"Retry-After": response.headers.get("Retry-After", "")}
        return httpx.Response(response.status_code, headers=waits, content=start)


def _answer(response: httpx.Response) -> Json:
    with suppress(ValueError, RecursionError):
        if isinstance(answer := response.json(), dict):
            return answer
    return {}


def _wait_asked(response: httpx.Response) -> float:
    asked = []
    with suppress(ValueError):
        asked.append(float(response.headers["Retry-After"]))
    with suppress(ValueError, KeyError, TypeError, OverflowError):
        asked.append(float(_answer(response)["retry_after"]))
    return min(max(filter(math.isfinite, asked), default=USUAL_WAIT), LONGEST_WAIT)
