"""Secrets, replies, pictures and reactions, by every route that an entry takes."""

import json
from io import BytesIO

import pytest
from PIL import Image

from campaigns.models import Mention, Picture
from tests.bellpull.archive.files import import_zip, saved, send
from tests.campaigns.log.test_bad_entries import everything_read_by
from tests.campaigns.webhooks.test_webhooks import add, deliver

TYPED = "Tea is served.\n:::secret other\nI pocket [[1d6+7000]] spoons.\n:::"


def upload(person):
    blank = {"width": 40, "height": 30, "size": 2, "small": b"s", "image": b"i"}
    return Picture.objects.create(
        campaign=person.group.campaign, uploader=person.account, **blank
    ).id


def found(person, **query):
    return [entry["seq"] for entry in person.log(**query)]


def test_a_secret_takes_no_route_to_the_others(group, receiver):
    add(group, receiver.url)
    seq = group.owner.do("post", text=TYPED)["seq"]
    group.owner.do("edit-post", entry=seq, text=TYPED.replace("served", "poured"))
    group.gm.do("post", text="Thank you.", reply_to=seq)
    deliver()
    routes = everything_read_by(group.spectator) | {
        "history": group.spectator.page(f"log/{seq}/history/").text,
        "options": group.spectator.page(f"log/{seq}/options/").text,
        "the author's copy": group.owner.get("copy/", entry=seq).text,
        "the book": saved(group.spectator.get("story/", format="html", all=True)).decode(),
        "webhook": str(receiver.bodies),
    }
    for where, text in routes.items():
        assert "Tea is" in text, where
        assert not any(trace in text for trace in ("spoons", "+7000", ":::", "confided")), where
    for where, text in everything_read_by(group.other).items():
        assert "spoons" in text, where
    assert "Secret: for other and the GM" in group.other.page().text


@pytest.mark.parametrize("query", [{"q": "tea SPOONS"}, {"show": "dice"}], ids=str)
def test_only_its_readers_find_a_secret(group, query):
    seq = group.owner.do("post", text=TYPED)["seq"]
    results = [found(group[who], **query) for who in ("gm", "owner", "other", "spectator")]
    assert results == [[seq], [seq], [seq], []]


def test_a_mention_in_a_secret_waits_only_on_its_readers(group):
    group.owner.do("post", text="Tea.\n:::secret\n@gm, don't tell @other")
    waiting = (
        group[who].get("pending/", optional=True).json()["results"] for who in ("gm", "other")
    )
    assert [[prompt["kind"] for prompt in each] for each in waiting] == [["mention"], []]


def test_an_imported_secret_is_the_gms_alone(group):
    file = BytesIO()
    Image.new("RGB", (40, 30)).save(file, "PNG")
    picture = send(group.owner, f"{group.api}pictures/", file.getvalue()).json()["id"]
    seq = group.owner.do("post", text=f"{TYPED}\n@gm")["seq"]
    group.owner.do("edit-post", entry=seq, text=f"{TYPED}\n@other ![Map](picture:{picture})")
    group.other.do("react", entry=seq, emoji="wow")
    reply = group.other.do("post", text="Oh!", reply_to=seq)["seq"]
    imported = import_zip(group.outsider, saved(group.gm.get("export/")))
    assert imported.status_code == 201, imported.json()
    log = f"/api/v1/campaigns/{imported.json()['id']}/log/"
    entry = group.outsider.api.get(f"{log}{seq}/").json()
    assert entry["text"].startswith("Tea is served.\n:::secret\nI pocket")
    [shown] = entry["cited"]["pictures"]
    assert (shown["id"] != picture, f"(picture:{shown['id']})" in entry["text"]) == (True, True)
    assert entry["reactions"][0]["names"] == ["other"]
    assert group.outsider.api.get(f"{log}{reply}/").json()["reply_to"] == seq


def test_a_reply_quotes_its_post_as_it_stands_for_those_who_may_read_it(group):
    seq = group.gm.do("post", text="It was ||the cook||.", to=[group.owner.id])["seq"]
    reply = group.owner.do("post", text="Never!", reply_to=seq)
    assert (reply["reply_to"], reply["quote"]) == (seq, {"name": "gm", "text": "It was ▒▒▒."})

    def quoted():
        entry = group.other.get(f"log/{reply['seq']}/").json()
        return entry["reply_to"], entry["quote"] and entry["quote"]["text"]

    assert quoted() == (None, None)
    assert not any("It was" in text for text in everything_read_by(group.other).values())
    group.gm.do("reveal", entry=seq)
    group.gm.do("edit-post", entry=seq, text="It was *me*.")
    assert quoted() == (seq, "It was *me*.")
    assert ">It was me.</span>" in group.other.page(f"log/{reply['seq']}/").text
    group.gm.do("delete-post", entry=seq)
    assert quoted() == (seq, "")


def test_a_picture_is_served_to_those_whom_a_post_shows_it(group):
    shown, hidden = upload(group.owner), upload(group.owner)

    def served(person):
        return [person.page(f"pictures/{each}/").status_code for each in (shown, hidden)]

    seq = group.owner.do("post", text="Look.")["seq"]
    text = f"![The map](picture:{shown})\n:::secret\n![The key](picture:{hidden})"
    group.owner.do("edit-post", entry=seq, text=text)
    assert served(group.other) == [200, 404]
    assert 'alt="The map" width="40" height="30" loading="lazy"' in group.other.page().text

    stolen = group.other.do("post", text=f"![Mine](picture:{hidden})")
    group.gm.do("edit-post", entry=stolen["seq"], text=f"Mended. ![Mine](picture:{hidden})")
    assert (stolen["cited"]["pictures"], served(group.other)) == ([], [200, 404])

    group.owner.do("delete-post", entry=seq)
    assert served(group.other) == [404, 404]
    assert not Mention.objects.filter(target__startswith="picture:").exists()


def test_a_post_wears_a_face_and_speaks_in_colour(group, odile):
    cross = upload(group.owner)
    group.owner.patch(odile, colour="teal", faces=[{"name": "Cross", "picture": cross}])
    said = {"text": "“Out,” she said.", "character": odile, "face": "cross"}
    assert group.owner.submit("say/", said).status_code == 204
    entry = group.other.log()[-1]
    page = group.other.page(f"log/{entry['seq']}/").text
    assert entry["face"] == cross
    assert all(each in page for each in ("hue-6", f"{cross}/small/", '"speech">“Out,”</span>'))
    refused = group.owner.act("post", **said | {"face": "Glad"})
    assert "no face named “Glad”" in refused.text


def test_a_reaction_is_no_line_and_nothing_unread(group, receiver):
    seq = group.owner.do("post", text="Tea.")["seq"]
    add(group, receiver.url)
    assert group.other.submit("act-at-once/react/", entry=seq, emoji="clap").status_code == 204
    deliver()
    page = group.owner.page().text
    assert (f'data-entry="{seq + 1}"' in page, "Well played: other" in page) == (False, True)
    group.owner.api.post(f"{group.api}read/", {"seq": seq})
    assert (group.owner.get("read/").json()["unread"], receiver.bodies) == (0, [])


def test_the_preview_reads_as_the_post_will_and_rolls_nothing(group, odile):
    first = group.gm.do("post", text="Who took them?")["seq"]
    text = f"“Not I,” says [[Odile]]. [[check: Skill]] ||Ha|| @gm\n{TYPED}"
    form = {"text": text, "character": odile, "reply_to": first, "preview": "1"}
    html = group.owner.submit("say/", form).text
    drawn = ("Who took them?", 'class="speech"', 'class="named"', 'class="mention"', "spoiler")
    assert [each for each in (*drawn, "confided") if each not in html] == []
    assert ("[[check: Skill]]" in html, "[[1d6+7000]]" in html, "die" in html) == (
        True,
        True,
        False,
    )
    assert group.campaign.seq == first
    assert "Rolls /r 2d6" in group.owner.submit("say/", {"text": "/r 2d6", "preview": "1"}).text


def test_a_checks_working_is_drawn_once_and_the_prose_only_names_it(group, odile):
    post = group.owner.do("post", character=odile, text="Up. [[check: Skill vs 8]] Down.")
    html = group.other.page(f"log/{post['seq']}/").text
    assert 'Up. <span class="inline-roll">[Skill vs 8]</span> Down.' in html
    assert post["text"].removeprefix("Up. [").removesuffix("] Down.") in html


def test_a_reply_to_a_whisper_starts_as_a_whisper(group):
    seq = group.other.do("post", text="Psst", to=[group.owner.id])["seq"]
    given = group.owner.page(f"log/{seq}/options/").context["reply"]
    form = group.owner.page("act/post/", **{"form-given": json.dumps(given)}).context["form"]
    filled = [form.value[name] for name in ("reply_to", "audience", "to")]
    assert filled == [seq, "gm", [group.other.id]]


@pytest.mark.parametrize(
    ("pasted", "markdown"),
    [
        ("[B]Hello [/B][i]you\ntwo[/i] [color=red]<3[/color]", "**Hello** *you*\n*two* <3"),
        ('[quote="Ada"]Tea?\nNow?[/quote]Yes.', "> **Ada:**\n> Tea?\n> Now?\n\nYes."),
        ("[url=https://example.org/a]map[/url]", "[map](https://example.org/a)"),
        ("[img]https://example.org/a.png[/img]", "https://example.org/a.png"),
        ("[list=1]\n[*]Mop\n[*]Dust\n[/list]", "1. Mop\n2. Dust"),
        ("[spoiler]Boo[/spoiler] [[1d6]] [sic]", "||Boo|| [[1d6]] [sic]"),
        ("Hi [private]Psst[/private]", "Hi \n:::secret\nPsst\n:::"),
        ("[code][b]x[/b][/code]", "```\n[b]x[/b]\n```"),
        (" No tags [[2d6]] [[Attic|there]]\n", " No tags [[2d6]] [[Attic|there]]\n"),
    ],
)
def test_pasted_bbcode_is_offered_as_markdown(group, pasted, markdown):
    answer = group.owner.submit("say/bbcode/", {"text": pasted}).json()
    assert answer == {"markdown": markdown, "changed": pasted != markdown}
