from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from characters.models import Portrait


def picture(kind="JPEG", mode="RGB", size=(900, 600), **options):
    data = BytesIO()
    Image.new(mode, size).save(data, kind, **options)
    return data.getvalue()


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
        (b"x" * (10 * 2**20 + 1), "10 MB"),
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
