from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile


def zipped(files):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as vault:
        for name, data in files.items():
            vault.writestr(name, data)
    return content.getvalue()


def send(writer, files, route="import/", name="upload.zip", **more):
    file = SimpleUploadedFile(name, files if isinstance(files, bytes) else zipped(files))
    return writer.api.post(writer.root + route, {"file": file}, format="multipart", **more)


def pages_of(writer):
    pages = writer.api.get(writer.root).json()["results"]
    return {f"{each['folder']}/{each['title']}".lstrip("/"): each for each in pages}


def imported(writer, files, **more):
    response = send(writer, files, **more)
    assert response.status_code == 201, response.json()
    return pages_of(writer)


def exported(writer):
    vault = ZipFile(BytesIO(writer.api.get(f"{writer.root}export/").getvalue()))
    return {name: vault.read(name) for name in vault.namelist()}
