"""Holds the open streams on the event loop, so that a viewer costs no thread or connection.

Each viewer has only a place in the log. There is no queue to overflow: a slow one falls behind,
and reads on from its place. Entries are read and drawn in threads, never on the loop.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.db import Error, close_old_connections
from django.urls import set_script_prefix

from campaigns.live.feed import Batch, Sent, Subscription, read_batch_in_thread
from rules.log import LogEntry

HEARTBEAT_SECONDS = 15.0
DATABASE_RETRY_SECONDS = 1.0
HEARTBEAT = b": still here\n\n"


def _set_prefix() -> None:
    """Django keeps the site's path prefix for each thread, and only a request would set it."""
    set_script_prefix(settings.FORCE_SCRIPT_NAME or "/")


_reader = ThreadPoolExecutor(max_workers=1, thread_name_prefix="stream")
# A campaign uses one at a time, so one that is slow to draw leaves the rest for the others.
_drawers = ThreadPoolExecutor(max_workers=16, thread_name_prefix="draw", initializer=_set_prefix)


class Drawn(NamedTuple):
    sent: Sent
    place: int
    more: bool
    stirrings: int  # the room's, before these were read


Delivery = asyncio.Future[Drawn | None]  # None ends the stream


class Order(NamedTuple):
    subscription: Subscription
    delivery: Delivery


@dataclass(eq=False)
class Viewer:
    subscription: Subscription
    delivery: Delivery | None = None
    ended: bool = False

    def end(self) -> None:
        self.ended = True
        if self.delivery and not self.delivery.done():
            self.delivery.set_result(None)


class Room:
    """One campaign's viewers. Those at the same place in the log share one read."""

    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id
        self.viewers: set[Viewer] = set()
        self.stirrings = 0
        self._idle: dict[int, list[Order]] = {}  # by place: up to date, until the next stir
        self._due: dict[int, list[Order]] = {}
        self._latest: Batch | None = None
        self._turn_to_draw = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()  # The loop holds them only weakly.

    def stir(self, entry: LogEntry | None = None) -> None:
        """Given the entry that this server has just saved, up-to-date viewers need no read."""
        self.stirrings += 1
        idle, self._idle = self._idle, {}
        if entry and self._latest and (batch := self._latest.followed_by(entry)):
            self._note(batch)
            if orders := idle.pop(entry.seq - 1, None):
                self._start(self._fill(orders, self.stirrings, batch))
        for place, orders in idle.items():
            self._make_due(place, orders)

    def frames_after(self, place: int, subscription: Subscription, *, now: bool) -> Delivery:
        order = Order(subscription, asyncio.get_running_loop().create_future())
        if now:
            self._make_due(place, [order])
        else:
            self._idle.setdefault(place, []).append(order)
        return order.delivery

    def _make_due(self, place: int, orders: list[Order]) -> None:
        if place not in self._due:
            self._start(self._read(place))
        self._due.setdefault(place, []).extend(orders)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _note(self, batch: Batch) -> None:
        self._latest = Batch(batch.campaign, batch.roles, [], batch.place)

    async def _read(self, place: int) -> None:
        orders, stirrings = self._due.pop(place), self.stirrings
        history = not all(order.subscription.as_html for order in orders)
        with _failing(orders):
            batch = await asyncio.get_running_loop().run_in_executor(
                _reader, read_batch_in_thread, self.campaign_id, place, history
            )
            self._note(batch)
            await self._fill(orders, stirrings, batch)

    async def _fill(self, orders: list[Order], stirrings: int, batch: Batch) -> None:
        def draw() -> list[Sent | None]:
            close_old_connections()  # No request cycle does it for this thread.
            return [batch.send(order.subscription) for order in orders]

        with _failing(orders):
            async with self._turn_to_draw:
                drawn = await asyncio.get_running_loop().run_in_executor(_drawers, draw)
            for order, sent in zip(orders, drawn, strict=True):
                if not order.delivery.done():
                    order.delivery.set_result(
                        sent and Drawn(sent, batch.place, batch.more, stirrings)
                    )


@contextmanager
def _failing(orders: list[Order]) -> Iterator[None]:
    """Hands a fault to the viewers who are waiting."""
    try:
        yield
    except Exception as fault:
        for order in orders:
            if not order.delivery.done():
                order.delivery.set_exception(fault)


class Hub:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closing = False

    # These four may be called from any thread.

    def wake(self, campaign_id: str, entry: LogEntry | None = None) -> None:
        if room := self._rooms.get(campaign_id):
            self._soon(partial(room.stir, entry))

    def wake_all(self) -> None:
        self._soon(self._stir_all)

    def hang_up(self, ended: Callable[[str], bool]) -> None:
        """End the streams whose credential passes this test."""
        self._soon(partial(self._end, ended))

    def close(self) -> None:
        self._closing = True
        self.hang_up(lambda credential: True)

    async def serve(
        self, subscription: Subscription, write: Callable[[bytes], Awaitable[None]]
    ) -> None:
        """Write the stream's bytes, until the viewer may no longer have them."""
        self._start()
        campaign_id = subscription.campaign_id
        room = self._rooms.setdefault(campaign_id, Room(campaign_id))
        viewer = Viewer(subscription, ended=self._closing)
        room.viewers.add(viewer)
        try:
            await self._follow(room, viewer, write)
        finally:
            room.viewers.discard(viewer)
            if not room.viewers:
                del self._rooms[campaign_id]

    @staticmethod
    async def _follow(
        room: Room, viewer: Viewer, write: Callable[[bytes], Awaitable[None]]
    ) -> None:
        place, behind = viewer.subscription.after, True
        while not viewer.ended:
            viewer.delivery = room.frames_after(place, viewer.subscription, now=behind)
            try:
                drawn = await viewer.delivery
            except Error:
                await asyncio.sleep(DATABASE_RETRY_SECONDS)  # Its place in the log keeps.
                behind = True
                continue
            if drawn is None or viewer.ended:
                return
            await write(drawn.sent.frames or HEARTBEAT)
            if viewer.subscription.page:
                viewer.subscription = replace(viewer.subscription, page=drawn.sent.page)
            place = drawn.place
            behind = drawn.more or drawn.stirrings != room.stirrings
            del drawn  # An idle viewer should hold no entries in memory.

    def _start(self) -> None:
        loop = asyncio.get_running_loop()
        if self._loop is not loop:
            self._loop = loop
            loop.call_later(HEARTBEAT_SECONDS, self._beat)

    def _beat(self) -> None:
        """Keeps proxies from timing out, and picks up what another process wrote."""
        self._stir_all()
        asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._beat)

    def _stir_all(self) -> None:
        for room in self._rooms.values():
            room.stir()

    def _end(self, ended: Callable[[str], bool]) -> None:
        for room in self._rooms.values():
            for viewer in room.viewers:
                if ended(viewer.subscription.credential):
                    viewer.end()

    def _soon(self, callback: Callable[[], None]) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(callback)


hub = Hub()
