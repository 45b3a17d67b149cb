"""Entries are drawn off the event loop, and one campaign's drawing holds up no other's."""

import asyncio
import threading

from campaigns.live import hub
from campaigns.live.feed import Batch, Subscription

PATIENCE = 30  # only so that a failure ends


def test_a_campaign_that_is_slow_to_draw_holds_up_nobody_else(monkeypatch):
    release, threads = threading.Event(), set()

    def frames(batch, viewer):
        threads.add(threading.current_thread())
        if viewer.campaign_id == "slow":
            assert release.wait(PATIENCE)
        return viewer.campaign_id.encode()

    monkeypatch.setattr(Batch, "frames", frames)
    monkeypatch.setattr(
        hub, "read_batch_in_thread", lambda _id, place, _: Batch(None, {}, [], place)
    )

    async def watch():
        streams, written = hub.Hub(), asyncio.Queue()
        # More places in the slow one's log than there are threads.
        viewers = [Subscription("slow", "a", "", place, True) for place in range(40)]
        viewers.append(Subscription("quick", "a", "", 0, True))
        serving = asyncio.gather(*(streams.serve(each, written.put) for each in viewers))
        try:
            heard = [await written.get()]
        finally:
            release.set()
        heard += [await written.get() for _viewer in range(40)]
        streams.close()
        await serving
        return heard

    assert asyncio.run(asyncio.wait_for(watch(), PATIENCE)) == [b"quick", *[b"slow"] * 40]
    assert threading.current_thread() not in threads
