from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.urls import reverse

from bellpull import __version__, locks
from bellpull.accounts import links
from bellpull.demo import add_demos
from bellpull.management.base import ReadyCommand
from bellpull.network import in_url, network_address, remember_origin
from bellpull.ownership import hand_over
from bellpull.server.run import listen, run
from campaigns.views.links import is_loopback

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(ReadyCommand):
    help = "Serve the pages, the API and live updates."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--demo", action="store_true", help="add the demo campaigns, once")

    def execute(self, *args: Any, **options: Any) -> str | None:
        with locks.serving():  # First, so that it upgrades nothing under another server.
            return super().execute(*args, **options)

    def handle(self, *, host: str, port: int, demo: bool, **options: Any) -> None:
        try:
            listeners = [listen(host, port)]
            port = listeners[0].getsockname()[1]
            if host == "::":
                # One socket for both would call a proxy on 127.0.0.1 "::ffff:127.0.0.1".
                listeners.append(listen("0.0.0.0", port))
        except (OSError, OverflowError) as fault:
            message = (
                f"Can't listen on {in_url(host)}:{port}. Try another --port or --host. {fault}"
            )
            raise CommandError(message) from None
        shown = "127.0.0.1" if host in EVERY_ADDRESS else in_url(host)
        origin = settings.PUBLIC_ORIGIN or f"http://{shown}:{port}"
        for_others = network_address() if host in EVERY_ADDRESS else None
        remember_origin(f"http://{for_others}:{port}" if for_others else origin)

        lines = [f"Bellpull {__version__} is at {origin}{reverse('home')}"]
        lines += [*self.for_phones(host, port), f"Its data is in {settings.DATA_FOLDER}"]
        lines += self.ways_in(origin, demo=demo)
        self.stdout.write("\n".join([*lines, "", "Ctrl-C stops it."]))
        self.stdout.flush()
        hand_over(settings.DATA_FOLDER)
        run(*listeners, on_network=not is_loopback(host))

    def for_phones(self, host: str, port: int) -> Iterator[str]:
        if settings.PUBLIC_ORIGIN:
            return
        if is_loopback(host):
            yield "Only this machine can reach it. To let phones in, add --host 0.0.0.0"
        elif address := network_address() if host in EVERY_ADDRESS else host:
            yield f"Phones on this network can use http://{in_url(address)}:{port}/"

    def ways_in(self, origin: str, *, demo: bool) -> Iterator[str]:
        if demo:
            yield ""
            for who, account in add_demos().items():
                path = reverse("demo-sign-in", args=[account.id, links.demo_code(account)])
                yield f"Try the demo as {who}: {origin}{path}"
        if links.needs_first_account():
            path = reverse("first-account", args=[links.first_account_code()])
            yield f"\nMake your own account (this link works once): {origin}{path}"
