"""Holds the open streams on the event loop, so that a viewer costs no thread or connection.

Each viewer has only a place in the log. There is no queue to overflow: a slow one falls behind,
and reads on from its place.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from django.db import Error

from campaigns.live.feed import Batch, Subscription, read_batch_in_thread
from rules.log import LogEntry

HEARTBEAT_SECONDS = 15.0
DATABASE_RETRY_SECONDS = 1.0
HEARTBEAT = b": still here\n\n"

Delivery = asyncio.Future[tuple[int, Batch] | None]  # with the room's stirrings before its read

_reader = ThreadPoolExecutor(max_workers=1, thread_name_prefix="stream")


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
        self._idle: dict[int, list[Delivery]] = {}  # by place: up to date, until the next stir
        self._due: dict[int, list[Delivery]] = {}
        self._latest: Batch | None = None

    def stir(self, entry: LogEntry | None = None) -> None:
        """Given the entry that this server has just saved, up-to-date viewers need no read."""
        self.stirrings += 1
        idle, self._idle = self._idle, {}
        if entry and self._latest and (batch := self._latest.followed_by(entry)):
            self._deliver(idle.pop(entry.seq - 1, []), self.stirrings, batch)
        for place, deliveries in idle.items():
            self._make_due(place, deliveries)

    def batch_after(self, place: int, *, now: bool) -> Delivery:
        delivery: Delivery = asyncio.get_running_loop().create_future()
        if now:
            self._make_due(place, [delivery])
        else:
            self._idle.setdefault(place, []).append(delivery)
        return delivery

    def _make_due(self, place: int, deliveries: list[Delivery]) -> None:
        if place not in self._due:
            asyncio.get_running_loop().call_soon(self._read, place)
        self._due.setdefault(place, []).extend(deliveries)

    def _read(self, place: int) -> None:
        loop = asyncio.get_running_loop()
        read = loop.run_in_executor(_reader, read_batch_in_thread, self.campaign_id, place)
        read.add_done_callback(partial(self._has_read, self._due.pop(place), self.stirrings))

    def _has_read(
        self, deliveries: list[Delivery], stirrings: int, read: "asyncio.Future[Batch]"
    ) -> None:
        if (fault := read.exception()) is None:
            self._deliver(deliveries, stirrings, read.result())
            return
        for delivery in deliveries:
            if not delivery.done():
                delivery.set_exception(fault)

    def _deliver(self, deliveries: list[Delivery], stirrings: int, batch: Batch) -> None:
        self._latest = Batch(batch.campaign, batch.roles, [], batch.place)
        for delivery in deliveries:
            if not delivery.done():
                delivery.set_result((stirrings, batch))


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
            viewer.delivery = room.batch_after(place, now=behind)
            try:
                delivered = await viewer.delivery
            except Error:
                await asyncio.sleep(DATABASE_RETRY_SECONDS)  # Its place in the log keeps.
                behind = True
                continue
            if delivered is None or viewer.ended:
                return
            stirrings, batch = delivered
            frames = batch.frames(viewer.subscription)
            if frames is None:
                return
            await write(frames or HEARTBEAT)
            place = batch.place
            behind = batch.full or stirrings != room.stirrings
            del delivered, batch, frames  # An idle viewer should hold no entries in memory.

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
