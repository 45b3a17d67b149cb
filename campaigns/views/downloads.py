from io import BytesIO
from typing import IO

from django.http import FileResponse
from django.utils.text import slugify


def download(content: IO[bytes] | bytes, name: str, suffix: str, content_type: str) -> FileResponse:
    """A file to save, named after a campaign or a character."""
    file = BytesIO(content) if isinstance(content, bytes) else content
    file.seek(0)
    return FileResponse(
        file,
        as_attachment=True,
        filename=f"{slugify(name, allow_unicode=True) or 'bellpull'}{suffix}",
        content_type=content_type,
        headers={"Cache-Control": "private, no-store"},
    )
