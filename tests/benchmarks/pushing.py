"""Rolls at a table where sixteen devices are subscribed, beside one where none is."""

import asyncio
from statistics import median

from bellpull.models import Device, User
from bellpull.notices.pushing import SETTLE
from campaigns.models import Membership
from tests.benchmarks import processor, world
from tests.benchmarks.wire import Line
from tests.push_service import PushService

PLAYERS, ROLLS, ROUNDS = 16, 100, 3
BETWEEN_ROLLS = 0.05


def subscribe(hall, service):
    for n in range(PLAYERS):
        account = User.objects.create_user(f"listening-{n}")
        Membership.objects.create(campaign_id=hall.id, account=account, role="player")
        signed_in_as = account.get_session_auth_hash()
        Device.objects.create(account=account, signed_in_as=signed_in_as, **service.subscription(n))


async def cost(server, hall):
    """All of the server's processor time, until whatever the rolls set off is over."""
    line, start = Line(server.port), processor.milliseconds_used(server)
    for _ in range(ROLLS):
        await line.send(hall.roll)
        await asyncio.sleep(BETWEEN_ROLLS)
    await asyncio.sleep(SETTLE.total_seconds() + 2)
    return (processor.milliseconds_used(server) - start) / ROLLS


def run():
    halls, service = [world.Mansion(), world.Mansion()], PushService()
    subscribe(halls[0], service)
    with world.ours(BELLPULL_WEBHOOKS_ALLOW_PRIVATE="1") as server:
        rounds = [[asyncio.run(cost(server, each)) for each in halls] for _ in range(ROUNDS)]
    service.stop()
    Device.objects.all().delete()
    with_devices, without = map(median, zip(*rounds, strict=True))
    detail = f"{with_devices:.1f} against {without:.1f} ms"
    world.report("a roll with 16 devices / with none", with_devices / without, 1.1, detail)
