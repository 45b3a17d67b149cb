"""Declaring a region, and naming one."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _

from rules.errors import Unknown
from rules.fields import Json

F = TypeVar("F", bound=Callable[..., Json])

SHARED = "~"


@dataclass(frozen=True)
class Region:
    template: str
    context: Callable[..., Json]
    signature: inspect.Signature
    is_feed: bool
    may_be_shared: bool


_regions: dict[str, Region] = {}


def region(
    name: str, template: str, *, is_feed: bool = False, may_be_shared: bool = False
) -> Callable[[F], F]:
    """Declares `(seat, *strings) -> context` as what `{% region name … %}` draws.

    Any member can ask for it with any strings, so it checks who is asking, as a view does.
    The page itself adds new entries to a feed, so one is never sent again just for those.
    """

    def declare(context: F) -> F:
        _regions[name] = Region(
            template, context, inspect.signature(context), is_feed, may_be_shared
        )
        return context

    return declare


class Address(NamedTuple):
    """A region with its arguments, such as card/3f9k. A shared one is drawn for nobody special."""

    name: str
    arguments: tuple[str, ...] = ()
    shared: bool = False

    @classmethod
    def read(cls, text: str) -> "Address":
        name, *arguments = text.removeprefix(SHARED).split("/")
        return cls(name, tuple(arguments), text.startswith(SHARED))

    def __str__(self) -> str:
        return (SHARED if self.shared else "") + "/".join([self.name, *self.arguments])

    @property
    def region(self) -> Region:
        found: Region | None
        try:
            found = _regions[self.name]
            found.signature.bind(None, *self.arguments)
        except (KeyError, TypeError):
            found = None
        if found is None or (self.shared and not found.may_be_shared):
            raise Unknown(_("There is no such part of a page."))
        return found
