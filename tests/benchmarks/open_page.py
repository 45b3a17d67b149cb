"""Does over the wire what an open page does. tests/browser/test_live.py holds it to Chromium."""

import asyncio
import json
import re
from html import unescape
from urllib.parse import urlencode

from tests.benchmarks.wire import HOST, Line, request

HTMX = {"HX-Request": "true", "Accept-Encoding": "gzip"}
CSRF = "b" * 32


def attributes(html, name):
    """Those of each element that has this one."""
    tags = re.findall(rf"<\w+\s[^<>]*\b{name}=[^<>]*>", html)
    return [{k: unescape(v) for k, v in re.findall(r'([\w-]+)="([^"]*)"', tag)} for tag in tags]


def signed_in(cookie):
    """Headers that let a page's session write."""
    return {"Cookie": f"{cookie['Cookie']}; bellpull_csrf={CSRF}", "X-CSRFToken": CSRF, **HTMX}


class OpenPage:
    def __init__(self, port, path, cookie):
        self.port, self.path, self.cookie, self.line = port, path, cookie, Line(port)
        self.requests, self.seqs, self.regions, self.busy = [], [], [], False

    async def open(self):
        await self._load()
        self.task = asyncio.create_task(self._listen())
        self.requests.clear()
        self.regions.clear()
        return self

    def close(self):
        self.task.cancel()
        self.writer.close()

    async def each_minute(self):
        """What it sends whatever happens: the count for its title, and how far it has read."""
        await self._get("/waiting/")
        for holder in attributes(self.html, "data-read") if self.seqs else ():
            form = {"seq": self.seqs[-1]}
            await self.line.send(
                request("POST", holder["data-read"], signed_in(self.cookie), form=form)
            )

    async def _get(self, path, headers=HTMX):
        self.requests.append(path)
        return (await self.line.send(request("GET", path, self.cookie | headers)))[1]

    async def _load(self):
        self.html = (await self._get(self.path, {})).decode()
        (holder,) = attributes(self.html, "data-stream")
        query = [("after", holder["data-seq"])]
        for each in attributes(self.html, "data-digest"):
            query.append(("region", f"{each['data-region']} {each['data-digest']}"))
        query += [
            ("following", a["data-following"]) for a in attributes(self.html, "data-following")
        ]
        self.reader, self.writer = await asyncio.open_connection(HOST, self.port, limit=2**24)
        self.writer.write(
            request("GET", f"{holder['data-stream']}?{urlencode(query)}", self.cookie)
        )
        assert (await self.reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 200")
        for _opening_and_first_batch in range(2):
            await self._hear()

    async def _listen(self):
        while True:
            await self._hear()

    async def _hear(self):
        size = int(await self.reader.readline(), 16)
        self.busy = True
        for event in (await self.reader.readexactly(size + 2)).decode().split("\n\n"):
            fields = dict(re.findall(r"^(\w+): (.*)", event, re.M))
            if "data" in fields:
                await self._obey(fields, json.loads(fields["data"]))
        self.busy = False

    async def _obey(self, fields, data):
        if fields.get("event") == "regions":
            self.regions += data["html"]
        elif fields.get("event") == "reload" or data.get("reload"):
            self.writer.close()
            await self._load()
        else:
            self.seqs.append(int(fields["id"]))
            names = {name for each in data["touched"] for name in (each, each.split(":")[0])}
            for region in attributes(self.html, "data-watch") if names else ():
                watched = set(region["data-watch"].split())
                if "*" in names | watched or names & watched:
                    await self._get(region["hx-get"])
