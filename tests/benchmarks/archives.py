"""Export and import at 100,000 entries, beside 10,000. Each runs once, on a fresh server."""

import tempfile
from time import perf_counter

import httpx

from tests.benchmarks import world


def measure(hall, work, file):
    """Seconds, and the server's peak memory."""
    with (
        world.ours() as server,
        httpx.Client(
            base_url=server.url, headers=hall.gms_token, trust_env=False, timeout=600
        ) as api,
    ):
        api.get(hall.api).raise_for_status()
        start = perf_counter()
        work(api, hall, file)
        return perf_counter() - start, world.process_status(server.process.pid, "VmHWM") / 1024


def export(api, hall, file):
    file.write(api.get(f"{hall.api}export/").raise_for_status().content)


def import_(api, hall, file):
    api.post("/api/v1/campaigns/import/", files={"file": ("campaign.zip", file)}).raise_for_status()


def compare(name, sizes, small, large):
    # In step with size is 10. The bar allows a fifth more for noise.
    seconds = f"{large[0]:.1f} against {small[0]:.1f} s"
    world.report(f"{name} time, {sizes}", large[0] / small[0], 12, seconds)
    memory = f"{large[1]:.0f} against {small[1]:.0f} MB"
    world.report(f"{name} memory, {sizes}", large[1] / small[1], 1.5, memory)


def run():
    halls = [world.Mansion(10_000), world.Mansion(100_000)]
    with tempfile.TemporaryFile() as one, tempfile.TemporaryFile() as other:
        for name, work in (("export", export), ("import", import_)):
            small, large = measure(halls[0], work, one), measure(halls[1], work, other)
            compare(name, "100,000 / 10,000", small, large)
