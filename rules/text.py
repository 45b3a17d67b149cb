"""Words for players, marked for translation without depending on Django."""

from collections.abc import Callable, Iterable

_translate: Callable[[str], str] = str


def translate_with(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def _(message: str, /, **values: object) -> str:
    """Translate a message, then fill in its {placeholders}."""
    translated = _translate(message) if message else message
    return translated.format(**values) if values else translated


def listed(words: Iterable[object]) -> str:
    """a, b and c"""
    *rest, last = [str(word) for word in words] or [""]
    return _("{rest} and {last}", rest=", ".join(rest), last=last) if rest else last


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    """A term of a sum: "+ 2" or "− 2"."""
    return f"{'−' if value < 0 else '+'} {abs(value)}"
