from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.models import Picture
from campaigns.pictures import keeping
from characters.models import Portrait
from tests.campaigns.pictures.files import colour_at, halves, opened, picture


def upload(person, character, data):
    file = SimpleUploadedFile("me.jpg", data, "image/jpeg")
    return person.api.post(
        f"/api/v1/characters/{character}/portrait/", {"file": file}, format="multipart"
    )


@pytest.mark.parametrize(
    ("kind", "mode"), [("JPEG", "CMYK"), ("PNG", "RGBA"), ("GIF", "P"), ("WEBP", "RGB")]
)
def test_a_portrait_is_drawn_afresh(group, odile, kind, mode):
    url = upload(group.owner, odile, picture(kind, mode) + b"<script>").json()["portrait_url"]
    served = group.other.api.get(url)
    image = Image.open(BytesIO(served.content))
    assert (served["Content-Type"], image.format, image.size) == ("image/webp", "WEBP", (512, 512))
    assert b"script" not in served.content


def test_where_a_photo_was_taken_is_not_kept(group, odile):
    exif = Image.Exif()
    exif[0x010E] = "Taken at home"
    upload(group.owner, odile, picture(exif=exif))
    assert b"Taken at home" not in bytes(Portrait.objects.get().image)


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (picture()[:700], "not a picture"),
        (picture("PNG", "1", (9000, 9000)), "megapixels"),
        (b"x" * (20 * 2**20 + 1), "20 MB"),
    ],
    ids=["svg", "cut short", "too many pixels", "too many bytes"],
)
def test_a_bad_file_is_refused_with_the_cause(group, odile, data, says):
    assert says in upload(group.owner, odile, data).json()["fields"]["file"][0]
    assert not Portrait.objects.exists()


def test_a_portrait_goes_only_to_those_who_may_see_the_character(group, odile):
    assert upload(group.other, odile, picture()).status_code == 403
    url = (
        f"/characters/{odile}/portrait/{upload(group.owner, odile, picture()).json()['portrait']}/"
    )
    assert [group[who].pages.get(url).status_code for who in ("other", "outsider")] == [200, 404]
    group.gm.patch(odile, hidden=True)
    assert group.other.pages.get(url).status_code == 404


def test_its_owner_chooses_the_crop_from_the_whole_picture(group, odile):
    url = upload(group.owner, odile, halves()).json()["portrait_url"]
    assert group.other.api.post(f"{url}crop/", {"x": 0}).status_code == 403
    assert "size" in group.owner.api.post(f"{url}crop/", {"size": 0}).json()["fields"]
    for across, colour in ((0, "red"), (1, "blue")):
        group.owner.api.post(f"{url}crop/", {"x": across})
        square = opened(group.other.api.get(url).content)
        assert {colour_at(square, at, 0.5) for at in (0.1, 0.9)} == {colour}
    assert opened(group.other.api.get(url, {"whole": "true"}).content).size == (200, 100)
    assert [each["in_use"] for each in group.owner.get("pictures/").json()["results"]] == [True]


def test_the_whole_picture_is_shown_only_while_it_is_the_portrait(group, odile):
    first = upload(group.owner, odile, halves()).json()["portrait"]
    url = f"/characters/{odile}/portrait/{first}/whole/"
    assert url in group.other.pages.get(f"/characters/{odile}/portrait/dialog/").text
    assert group.other.pages.get(url).status_code == 200
    upload(group.owner, odile, picture())
    assert group.other.pages.get(url).status_code == 404


@pytest.mark.parametrize("why", ["no room", "removed"])
def test_a_portrait_with_no_whole_picture_is_its_square(group, odile, monkeypatch, why):
    if why == "no room":
        monkeypatch.setattr(keeping, "QUOTA", 0)
    url = upload(group.owner, odile, halves()).json()["portrait_url"]
    if why == "removed":
        group.owner.api.delete(f"{group.api}pictures/{Picture.objects.get().id}/")
    assert opened(group.other.api.get(url, {"whole": "true"}).content).size == (100, 100)
    assert group.owner.api.post(f"{url}crop/", {}).status_code == 409
    assert "Only this square" in group.owner.pages.get(f"/characters/{odile}/portrait/dialog/").text
