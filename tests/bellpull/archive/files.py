import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile


def saved(response):
    assert response.status_code == 200
    return b"".join(response.streaming_content)


def send(person, url, content, **fields):
    file = SimpleUploadedFile("upload", content)
    return person.api.post(url, {"file": file, **fields}, format="multipart")


def import_zip(person, content):
    return send(person, "/api/v1/campaigns/import/", content)


def unzipped(content):
    """Each file by its name: JSON parsed, JSON Lines as a list, and the rest as bytes."""
    files = {}
    with ZipFile(BytesIO(content)) as archive:
        for name in archive.namelist():
            files[name] = data = archive.read(name)
            if name.endswith(".json"):
                files[name] = json.loads(data)
            elif name.endswith(".jsonl"):
                files[name] = [json.loads(line) for line in data.splitlines()]
    return files


def zipped(files, method=ZIP_DEFLATED):
    content = BytesIO()
    with ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            if not isinstance(data, bytes):
                lines = data if name.endswith(".jsonl") else [data]
                data = "".join(f"{json.dumps(line)}\n" for line in lines)
            archive.writestr(name, data)
    return content.getvalue()
