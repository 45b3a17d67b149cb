"""The manual's examples, run as they are printed."""

import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from rules.errors import Problem
from tests.clients import new_campaign, post, whole_log
from tests.people import Group
from tests.server import ROOT

EXCHANGE = re.compile(
    r"^(GET|POST|PUT|PATCH|DELETE) (\S+)([^→]*?)(?:^→([^→]*?))?(?=^[A-Z]|\Z)", re.M
)
NAME = re.compile(r'("(?:[^"\\]|\\.)*")|\b([A-Z]+)\b')  # a string, or a name in capitals


def manual(pages):
    files = (ROOT / "docs/api" / page for page in pages.split())
    return "".join(file.read_text(encoding="utf-8") for file in files)


def read_json(text, ids):
    """A name that has no value yet is read as `{"$name": …}`, for an answer to fill in."""

    def value(found):
        return found[1] or json.dumps(ids.get(found[2], {"$name": found[2]}))

    return json.loads(NAME.sub(value, text))


def match(shown, answer, ids):
    if isinstance(shown, dict) and "$name" in shown:
        assert ids.setdefault(shown["$name"], answer) == answer
    elif isinstance(shown, dict):
        for key, part in shown.items():
            match(part, answer[key], ids)
    elif isinstance(shown, list):
        for part, answered in zip(shown, answer, strict=True):
            match(part, answered, ids)
    else:
        assert answer == shown


@pytest.mark.parametrize(
    ("page", "game"),
    [
        ("README.md bots.md", "maid"),
        ("maid.md", "maid"),
        ("d20.md", "d20"),
        ("neko.md", "neko"),
        ("library.md", "d20"),
        ("custom.md", "custom"),
        ("scenes.md", "maid"),
    ],
)
def test_each_request_gets_the_answer_that_is_shown(db, page, game):
    group, ids = Group(game), {}
    text = "".join(re.findall(r"```http\n(.*?)```", manual(page), re.S))
    exchanges = EXCHANGE.findall(text)
    assert len(exchanges) == len(re.findall("^[A-Z]", text, re.M)) > 0
    for verb, route, body, shown in exchanges:
        path = re.sub("[A-Z]+", lambda name: str(ids[name[0]]), route)
        url = "/api/v1/" + path.replace("…", f"campaigns/{group.id}")
        sent = json.dumps(read_json(body, ids)) if body.strip() else ""
        response = group.gm.api.generic(verb, url, sent, "application/json")
        expected = read_json(shown or "{}", ids)
        assert (response.status_code < 300) == ("code" not in expected), (route, response.json())
        match(expected, response.json(), ids)


def test_the_d20_pages_list_items_can_be_saved(db):
    gm = Group("d20").gm
    examples = re.findall(r"^\| `(\w+)` \| `({.*?})` \|", manual("d20.md"), re.M)
    assert examples
    for field, example in examples:
        [saved] = gm.patch(gm.character("npc"), **{field: [json.loads(example)]}).json()[field]
        assert saved.items() >= json.loads(example).items()


def test_every_kind_of_prompt_is_listed():
    source = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("rules/**/*.py"))
    kinds = set(re.findall(r'Prompt\(\s*kind="([\w-]+)"', source))
    table = manual("README.md").partition("| An item's `kind` |")[2].partition("\n\n")[0]
    assert set(re.findall(r"`([\w-]+)`", table)) == kinds


def test_the_error_codes_of_the_rules_are_listed():
    for problem in Problem.__subclasses__():
        assert f"| {problem.status} | `{problem.code}` |" in manual("README.md")


def test_the_bot_mirrors_the_cast_and_answers_what_it_missed(own_server, tmp_path):
    own_server.command("adduser", "host")
    api = own_server.start().api("host")
    campaign, place = new_campaign(api), tmp_path / "last-seq"
    source = re.search(r"```python\n(.*?)```", manual("bots.md"), re.S)[1]

    @contextmanager
    def bot_running():
        arguments = [f"{api.base_url}{campaign}", api.headers["Authorization"].split()[1]]
        bot = subprocess.Popen([sys.executable, "-c", source, *arguments], cwd=tmp_path, env={})
        try:
            yield bot
        finally:
            bot.kill()
            bot.wait()

    def wait_until_handled(bot, seq):
        give_up = time.monotonic() + 60
        while not (place.exists() and int(place.read_text() or 0) >= seq):
            assert (bot.poll(), time.monotonic() < give_up) == (None, True)
            time.sleep(0.05)

    def add(name, **values):
        api.post(f"{campaign}characters/", json={"kind": "npc", "name": name, **values})

    add("Mika")
    with bot_running() as bot:
        wait_until_handled(bot, 1)
        add("Rin")
        add("The Spy", hidden=True)
        asked = post(api, campaign, "!cast")["seq"]
        wait_until_handled(bot, asked + 1)
    add("Sora")
    missed = post(api, campaign, "!cast")["seq"]
    place.write_text(str(asked - 1))  # as if it had stopped before saving its place
    with bot_running() as bot:
        wait_until_handled(bot, missed + 1)

    said = [entry["text"] for entry in whole_log(api, campaign) if entry["action"] == "post"]
    assert said == ["!cast", "Here: Mika, Rin", "!cast", "Here: Mika, Rin, Sora"]


def test_every_link_in_the_manual_leads_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")):
        prose = re.sub(r"`[^`\n]+`", "", page.read_text(encoding="utf-8"))  # Code links nowhere.
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
            assert (page.parent / link).exists(), (page.name, link)
