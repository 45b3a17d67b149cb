"""Holds the open streams on the event loop, so that a viewer costs no thread or connection.

Each viewer has only a place in the log. There is no queue to overflow: a slow one falls behind,
and reads on from its place.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from django.db import Error

from campaigns.live.feed import Batch, Subscription, read_batch_in_thread

HEARTBEAT_SECONDS = 15.0
DATABASE_RETRY_SECONDS = 1.0
HEARTBEAT = b": still here\n\n"


@dataclass(eq=False)
class Viewer:
    subscription: Subscription
    stirred: asyncio.Event
    ended: bool = False

    def end(self) -> None:
        self.ended = True
        self.stirred.set()


class Room:
    """One campaign's viewers. Those at the same place share one read."""

    def __init__(self) -> None:
        self.viewers: set[Viewer] = set()
        self.reads: dict[int, asyncio.Future[Batch]] = {}

    def stir(self) -> None:
        self.reads = {}
        for viewer in self.viewers:
            viewer.stirred.set()


class Hub:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._reader = ThreadPoolExecutor(max_workers=2, thread_name_prefix="stream")
        self._closing = False

    # These four may be called from any thread.

    def wake(self, campaign_id: str) -> None:
        if room := self._rooms.get(campaign_id):
            self._soon(room.stir)

    def wake_all(self) -> None:
        self._soon(self._stir_all)

    def hang_up(self, ended: Callable[[str], bool]) -> None:
        """End the streams whose credential passes this test."""
        self._soon(lambda: self._end(lambda viewer: ended(viewer.subscription.credential)))

    def close(self) -> None:
        self._closing = True
        self._soon(lambda: self._end(lambda viewer: True))

    async def follow(self, subscription: Subscription) -> AsyncGenerator[bytes]:
        """The stream's bytes, until the viewer may no longer have them."""
        self._start()
        campaign_id, place = subscription.campaign_id, subscription.after
        room = self._rooms.setdefault(campaign_id, Room())
        viewer = Viewer(subscription, asyncio.Event(), ended=self._closing)
        room.viewers.add(viewer)
        # A newcomer must not reuse a read from before its access was checked.
        room.reads.pop(place, None)
        try:
            while not viewer.ended:
                viewer.stirred.clear()
                try:
                    batch = await self._read(room, campaign_id, place)
                except Error:
                    await asyncio.sleep(DATABASE_RETRY_SECONDS)  # Its place in the log keeps.
                    continue
                frames = batch.frames(subscription)
                if frames is None or viewer.ended:
                    return
                yield frames or HEARTBEAT
                place = batch.entries[-1].seq if batch.entries else place
                if not batch.full:
                    await viewer.stirred.wait()
        finally:
            room.viewers.discard(viewer)
            if not room.viewers:
                del self._rooms[campaign_id]

    async def _read(self, room: Room, campaign_id: str, after: int) -> Batch:
        if after not in room.reads:
            loop = asyncio.get_running_loop()
            read = loop.run_in_executor(self._reader, read_batch_in_thread, campaign_id, after)
            room.reads[after] = read
            # Shared only while in flight, so that a long backlog is never held in memory.
            read.add_done_callback(lambda done: self._forget(room, after, done))
        return await asyncio.shield(room.reads[after])

    @staticmethod
    def _forget(room: Room, after: int, read: "asyncio.Future[Batch]") -> None:
        if room.reads.get(after) is read:
            del room.reads[after]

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

    def _end(self, chosen: Callable[[Viewer], bool]) -> None:
        for room in self._rooms.values():
            for viewer in filter(chosen, room.viewers):
                viewer.end()

    def _soon(self, callback: Callable[[], None]) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(callback)


hub = Hub()
