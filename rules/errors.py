"""The ways that a request is turned down. Each carries a sentence for a person."""

from typing import ClassVar


class Problem(Exception):
    status: ClassVar[int]
    code: ClassVar[str]

    def __init__(
        self, detail: str, *, field: str = "", fields: dict[str, list[str]] | None = None
    ) -> None:
        super().__init__(detail)
        self.detail = detail
        self.fields = fields or ({field: [detail]} if field else {})

    @property
    def cause(self) -> str:
        """Its first, without the name of any field."""
        return next((said[0] for said in self.fields.values()), self.detail)


class Invalid(Problem, ValueError):
    """Input that could never be right. As a ValueError, validators may raise it."""

    status, code = 400, "invalid"


class Forbidden(Problem):
    """A member who may not do this."""

    status, code = 403, "forbidden"


class Unknown(Problem):
    """Something that doesn't exist, or that the caller may not know of."""

    status, code = 404, "not_found"


class Refusal(Problem):
    """The rules forbid it, as things stand."""

    status, code = 409, "refused"


class KeyReused(Problem):
    """An idempotency key that came before, with another request."""

    status, code = 409, "key_reused"


class Stale(Problem):
    """Someone else changed it first."""

    status, code = 412, "stale"


class TooLarge(Problem):
    status, code = 413, "too_large"
