"""Writing in the notebook, for the pages and the API alike."""

from campaigns.play.access import Seat
from campaigns.play.perform import perform
from rules.fields import Json
from rules.notebook import editing


def add_page(seat: Seat, values: Json, *, key: str = "") -> str:
    return add_pages(seat, [values], key=key)[0]


def add_pages(seat: Seat, pages: list[Json], *, key: str = "") -> list[str]:
    """All or none, in one entry, and their ids. Of several, a faulty one raises `BadPage`."""
    entry = perform(seat, editing.add_pages, {"pages": pages}, key=key)
    assert entry is not None
    return editing.PagesWritten.of(entry).pages


def edit_page(seat: Seat, page_id: str, *, key: str = "", **params: object) -> None:
    """`params` are those of `EditPage`."""
    perform(seat, editing.edit_page, {"page": page_id, **params}, key=key)


def delete_page(seat: Seat, page_id: str, version: int | None = None, *, key: str = "") -> None:
    perform(seat, editing.delete_page, {"page": page_id, "version": version}, key=key)
