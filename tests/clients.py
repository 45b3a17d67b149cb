"""What an API client does, against a real server."""

import json
from contextlib import contextmanager


def new_campaign(client, game="neko"):
    return f"campaigns/{client.post('campaigns/', json={'name': 'A', 'game': game}).json()['id']}/"


def whole_log(client, campaign):
    entries, url = [], f"{campaign}log/?limit=200"
    while url:
        page = client.get(url).json()
        entries, url = entries + page["results"], page["next"]
    return entries


@contextmanager
def following(client, campaign, query="", **headers):
    headers["Accept"] = "text/event-stream"
    with client.stream("GET", f"{campaign}stream/{query}", headers=headers) as response:
        assert response.headers["Content-Type"] == "text/event-stream"
        yield (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: "))


def post(client, campaign, text, **body):
    return client.post(f"{campaign}actions/post/", json={"text": text, **body}).json()
