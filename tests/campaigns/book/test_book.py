import os
import re
import shutil
import subprocess
import tracemalloc
from xml.etree import ElementTree

import pytest
from django.utils.html import strip_tags

from campaigns.book import epub
from campaigns.models import Campaign, Entry
from tests.bellpull.archive.files import saved, unzipped
from tests.campaigns.pictures.files import added, opened

AWKWARD = (
    'A\x0b&\xa0<b>&nbsp; "Tea?" ||who|| [[1d6]] [[Odile]] @owner\n\n---\n\n3. three'
    "\n\n| a |\n|-|\n| b |"
    "\n\n[home](/campaigns/) [odd](http://a_b/[x]#1#2) [out](https://example.org/?a=1&b=2)"
)


def book(person, format, **query):
    return saved(person.get("story/", format=format, **query))


def words(person, format, **query):
    content = book(person, format, **query)
    if format == "epub":
        content = b"".join(v for k, v in unzipped(content).items() if k.startswith("chapter"))
    return " ".join(strip_tags(content.decode().rpartition("</nav>")[2]).split())


@pytest.fixture
def played(group, odile):
    """Two scenes at once. Returns a picture that all may see, and one that is the GM's."""
    shown, secret = added(group.owner), added(group.gm, "blue")
    group.gm.do("post", text="Long ago.")
    hall = group.gm.do("start-scene", name="Hall & <stair>", description="Dusty.")["scene"]
    group.owner.do("post", character=odile, text=f"First in the hall. ![A vase](picture:{shown})")
    group.gm.do("start-scene", name="Kitchen")
    group.gm.do("post", text=f"The kettle sings.\n:::secret\nPoison! ![](picture:{secret})\n:::")
    group.owner.do("post", character=odile, text="Second in the hall.", scene=hall)
    group.owner.do("post", character=odile, text=AWKWARD)
    group.gm.do("roll", expression="2d6", dice=[5, 6], note="For the *stairs*", scene=hall)
    group.other.do("post", text="Back in five.", ooc=True)
    group.other.do("post", text="A whisper.", audience="gm")
    group.gm.do("undo", entry=group.gm.do("post", text="A slip.")["seq"])
    group.gm.patch(odile, weapon="Mop")
    group.gm.do("start-scene", name="Crypt", hidden=True)
    return shown, secret


@pytest.mark.parametrize("format", ["epub", "html"])
def test_each_scene_is_a_chapter_of_what_that_reader_may_see(group, played, format):
    text = words(group.owner, format)
    order = "Prologue.*Long ago.*1 Hall.*Dusty.*First in.*Second in.*stairs.*11.*Kitchen.*kettle"
    assert re.search(order, text)
    secrets, asides = ("Poison", "whisper", "Crypt"), ("Back in five", "A slip", "Mop", "joins")
    assert not [each for each in secrets + asides if each in text]
    everything = words(group.owner, format, all="true")
    assert [each for each in secrets + asides if each in everything] == list(asides)
    assert all(each in words(group.gm, format, all="true") for each in secrets)


def test_running_the_table_makes_no_prologue(group, odile):
    group.gm.do("change-house-rules", values={"raise_cost": 7})
    group.gm.do("start-scene", name="Hall")
    group.owner.do("post", character=odile, text="Tea?")
    assert "Prologue" not in words(group.owner, "html")
    assert "10 → 7" in words(group.owner, "html", all="true")


def test_a_check_is_named_in_the_prose_and_worked_in_a_note_for_its_readers(group, odile):
    text = "Up. [[check: Skill]] Down.\n:::secret\n[[check: Luck]]\n:::"
    post = group.owner.do("post", character=odile, text=text)
    skill, luck = (each["text"] for each in post["result"]["checks"])
    assert f"Up. [Skill] Down. In secret[Luck] {skill} In secret {luck}" in words(
        group.owner, "html"
    )
    assert words(group.other, "html").endswith(f"Up. [Skill] Down. {skill}")


def test_it_holds_only_the_pictures_that_its_reader_sees(group, played):
    shown, secret = played
    files = unzipped(book(group.owner, "epub"))
    assert opened(files[f"pictures/{shown}.jpg"]).size == (60, 40)
    assert secret not in str(files)
    counts = [book(group[who], "html").count(b'src="data:image/webp') for who in ("owner", "gm")]
    assert counts == [1, 2]
    group.gm.api.delete(f"{group.api}pictures/{shown}/")
    assert b"<img" not in book(group.owner, "html")


def test_it_passes_epubcheck(group, played, tmp_path, monkeypatch):
    if not (program := shutil.which("epubcheck")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install Debian's epubcheck.")
    monkeypatch.setattr(epub, "LONGEST_FILE", 600)
    content = book(group.gm, "epub", all="true")
    assert "chapter-2-2.xhtml" in unzipped(content)
    (tmp_path / "book.epub").write_bytes(content)
    # Debian's is a link to a jar, which only some kernels can start.
    java = ["java", "-jar"] if os.path.realpath(program).endswith(".jar") else []
    command = [*java, program, "--failonwarnings", tmp_path / "book.epub"]
    checked = subprocess.run(command, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_a_story_that_has_not_begun_is_a_title_page(group):
    contents = ElementTree.fromstring(unzipped(book(group.owner, "epub"))["contents.xhtml"])
    assert [each.get("href") for each in contents.findall(".//{*}a")] == ["title.xhtml"]


def test_the_pages_offer_it_and_no_format_is_the_plain_log(group, played):
    assert 'value="epub"' in group.spectator.page("story/save/").text
    assert "book.opf" in unzipped(saved(group.spectator.page("story/", format="epub")))
    assert b'<article id="entry-1"' in saved(group.owner.get("story/"))
    assert "format" in group.owner.get("story/", format="pdf").json()["fields"]
    assert group.owner.page("story/", format="pdf").status_code == 400


@pytest.mark.parametrize("format", ["epub", "html"])
def test_memory_stays_flat_as_the_log_grows(group, format, monkeypatch):
    # The test client would keep each template's context.
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *a, **k: None)
    group.gm.do("post", text="Words and more words. " * 200)

    def peak_with(posts):
        row = Entry.objects.filter(campaign=group.id).latest("seq")
        for _ in range(posts):
            row.id, row.seq = None, row.seq + 1
            row.save()
        Campaign.objects.filter(id=group.id).update(seq=row.seq)
        tracemalloc.start()
        try:
            assert group.gm.get("story/", format=format).status_code == 200
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak_with(0)
    assert peak_with(450) * 1.3 > peak_with(750)


def test_a_private_scene_is_a_chapter_only_for_its_own(group, odile):
    attic = group.gm.do("start-scene", name="Attic", private=True, characters=[odile])["scene"]
    group.owner.do("post", character=odile, scene=attic, text="Cobwebs.")
    assert re.search("Attic.*Cobwebs", words(group.owner, "epub"))
    assert not re.search("Attic|Cobwebs", str(unzipped(book(group.other, "epub", all="true"))))
