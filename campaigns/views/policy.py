"""What a view tells the server and the rate limit about itself."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest

from rules.common.pause_card import pause

V = TypeVar("V", bound=Callable[..., Any])

# Which allowance of writes a POST counts against. None is for one that saves nothing of note.
Allowance = Callable[[HttpRequest], str | None]
WRITES, PAUSE_CARD = "writes", "pause"


def counts_against(allowance: Allowance) -> Callable[[V], V]:
    def mark(view: V) -> V:
        setattr(view, "allowance", allowance)  # noqa: B010 - a function has no such field
        return view

    return mark


def allowance_for(view: object, request: HttpRequest) -> str | None:
    allowance: Allowance | None = getattr(view, "allowance", None)
    return allowance(request) if allowance else WRITES


def nothing(request: HttpRequest) -> None:
    return None


def by_action(request: HttpRequest) -> str:
    """Someone who has used up their writes can still raise the pause card."""
    name = request.resolver_match and request.resolver_match.kwargs.get("name")
    return PAUSE_CARD if name == pause.name else WRITES


def unless_previewed(request: HttpRequest) -> str | None:
    """A dialog is redrawn as it is typed in."""
    is_preview = request.user.is_authenticated and "form-preview" in request.POST
    return None if is_preview else by_action(request)


def takes_imports(view: V) -> V:
    """It may be sent a body as large as a campaign's export."""
    setattr(view, "takes_imports", True)  # noqa: B010
    return view
