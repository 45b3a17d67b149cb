from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.models import Picture
from campaigns.pictures import keeping
from tests.campaigns.pictures.files import added, colour_at, opened, picture, send


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "AVIF"])
def test_a_picture_is_drawn_afresh_without_its_metadata(group, kind):
    exif = Image.Exif()
    exif[0x010E] = "Taken at home"
    made = send(group.owner, picture(kind, size=(90, 60), exif=exif, comment="Taken at home"))
    assert (made.status_code, made.json().keys()) == (201, {"id", "url", "width", "height"})
    served = group.owner.api.get(made.json()["url"])
    assert (served["Content-Type"], opened(served.content).size) == ("image/webp", (90, 60))
    assert b"Taken at home" not in served.content


def test_a_heic_that_was_taken_sideways_is_turned_upright(group):
    made = send(group.owner, Path(__file__).with_name("sideways.heic").read_bytes()).json()
    content = group.owner.api.get(made["url"]).content
    image = opened(content)
    assert image.size == (made["width"], made["height"]) == (64, 96)
    assert (colour_at(image, 0.5, 0.1), colour_at(image, 0.5, 0.9)) == ("red", "blue")
    assert b"Taken at home" not in content


def test_a_large_one_is_shrunk_to_two_sizes(group):
    url = send(group.owner, picture(size=(3000, 1500)).ljust(20 * 2**20)).json()["url"]
    sizes = [opened(group.owner.api.get(url + q).content).size for q in ("", "?size=small")]
    assert sizes == [(2048, 1024), (640, 320)]


def test_sound_pixels_are_kept_though_the_exif_is_cut_off(group):
    assert send(group.owner, picture("WEBP", exif=b"II*\x00\x08")).status_code == 201


@pytest.mark.parametrize(
    ("content", "status", "says"),
    [
        (lambda: b"<svg/>", 400, "not a picture"),
        (lambda: b"\0\0\0\x18ftypheic", 400, "not a picture"),
        (lambda: b"x" * (20 * 2**20 + 1), 413, "20 MB"),
    ],
)
def test_a_bad_file_is_refused_by_its_name(group, content, status, says):
    refusal = send(group.owner, content(), "hall.png")
    assert refusal.status_code == status
    assert all(each in refusal.json()["fields"]["file"][0] for each in ("“hall.png”", says))
    assert not Picture.objects.exists()


def test_past_the_quota_one_is_refused_until_room_is_freed(group, monkeypatch):
    first = added(group.owner)
    monkeypatch.setattr(keeping, "QUOTA", group.gm.get("pictures/").json()["used"] + 50)
    refusal = send(group.other, picture(size=(60, 40)), "hall.png")
    assert (refusal.status_code, "“hall.png”" in refusal.json()["detail"]) == (409, True)
    assert added(group.owner) == first  # The same one again takes no room.
    assert group.gm.api.delete(f"{group.api}pictures/{first}/").status_code == 204
    assert send(group.other, picture(size=(60, 40))).status_code == 201


def test_a_player_lists_and_removes_only_their_own(group):
    own, shown, secret = added(group.owner), added(group.gm, "blue"), added(group.gm, "green")
    group.gm.do("post", text=f"![](picture:{shown})")
    listed = group.owner.get("pictures/").json()
    assert [(e["id"], e["bytes"]) for e in listed["results"]] == [(own, listed["used"])]
    in_use = {each["id"]: each["in_use"] for each in group.gm.get("pictures/").json()["results"]}
    assert in_use == {own: False, shown: True, secret: False}
    page = group.owner.page("pictures/").text
    assert (own in page, secret in page) == (True, False)
    removals = (group.owner.api.delete(f"{group.api}pictures/{e}/") for e in (own, shown, secret))
    assert [each.status_code for each in removals] == [204, 403, 404]


def test_the_pages_get_json(group):
    def post(person, content):
        file = SimpleUploadedFile("hall.png", content)
        return person.pages.post(f"{group.url}pictures/new/", {"file": file})

    made = post(group.owner, picture()).json()
    assert opened(group.owner.pages.get(made["small"]).content).size == (640, 427)
    assert "“hall.png”" in post(group.owner, b"words").json()["detail"]
    assert post(group.spectator, picture()).status_code == 403
