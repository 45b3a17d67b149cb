from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def picture(kind="JPEG", mode="RGB", size=(900, 600), colour=0, **options):
    data = BytesIO()
    Image.new(mode, size, colour).save(data, kind, **options)
    return data.getvalue()


def halves(size=(200, 100)):
    """Red on the left, and blue on the right."""
    image, data = Image.new("RGB", size, "blue"), BytesIO()
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    image.save(data, "PNG")
    return data.getvalue()


def opened(content):
    return Image.open(BytesIO(content)).convert("RGB")


def colour_at(image, across, down):
    red, _green, blue = image.getpixel((int(image.width * across), int(image.height * down)))
    return "red" if red > blue else "blue"


def send(person, content, name="garden.jpg"):
    file = SimpleUploadedFile(name, content)
    return person.api.post(f"{person.group.api}pictures/", {"file": file}, format="multipart")


def added(person, colour="red"):
    return send(person, picture(size=(60, 40), colour=colour)).json()["id"]
