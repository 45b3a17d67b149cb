"""`python -m tests.benchmarks.archive [ENTRIES…]` times an export and an import of long logs."""

import os
import sys
import tempfile
import time
from pathlib import Path

from tests.clients import new_campaign, post
from tests.data.files import unzipped, zipped
from tests.server import Server


def lengthened(api, entries):
    """A short campaign's export, with its last post, roll and edit repeated."""
    campaign = new_campaign(api, "maid")
    maid = api.post(f"{campaign}characters/", json={"kind": "maid", "name": "Odile"}).json()["id"]
    post(api, campaign, "She sets the tray down, and listens at the door. " * 8, character=maid)
    api.post(f"{campaign}actions/maid/check/", json={"character": maid, "attribute": "luck"})
    api.patch(f"characters/{maid}/", json={"weapon": "A mop"})
    files = unzipped(api.get(f"{campaign}export/").content)
    log = files["log.jsonl"]
    pattern = log[-3:]
    log += [pattern[seq % 3] | {"seq": seq} for seq in range(len(log) + 1, entries + 1)]
    files["campaign.json"]["entries"] = entries
    return zipped(files)


def measured(server, name, request):
    """Processor time and peak memory are the server's, as Linux reports them."""
    process = Path(f"/proc/{server.process.pid}")

    def seconds():
        ticks = (process / "stat").read_text().split()[13:15]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    started, used = time.monotonic(), seconds()
    response = request().raise_for_status()
    peak = int((process / "status").read_text().split("VmHWM:")[1].split()[0]) // 1024
    took = f"{time.monotonic() - started:6.1f} s, {seconds() - used:6.1f} s of CPU"
    print(f"  {name:7}{took}, peak {peak} MB", flush=True)
    return response


def measure(server, api, entries):
    print(f"{entries:,} entries")
    files = {"file": lengthened(api, entries)}
    made = measured(server, "import", lambda: api.post("campaigns/import/", files=files)).json()
    measured(server, "export", lambda: api.get(f"campaigns/{made['id']}/export/"))
    measured(server, "story", lambda: api.get(f"campaigns/{made['id']}/story/"))


def main(sizes):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder) / "data")
        server.command("adduser", "host")
        try:
            with server.start().api("host") as api:
                api.timeout = None
                for entries in sizes:
                    measure(server, api, entries)
        finally:
            server.stop()


if __name__ == "__main__":
    main([int(each) for each in sys.argv[1:]] or [10_000, 100_000])
