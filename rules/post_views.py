"""The parts of an entry that differ from reader to reader: its secrets, and the post it quotes."""

from typing import NamedTuple

from pydantic import Field

from rules.fields import Json, Model
from rules.log import Emoji, LogEntry
from rules.passages import Cited, Passage, Secret, opening_words, woven
from rules.people import Actor, Sight


class Quote(Model):
    """The start of what a reply answers, as that stands now."""

    name: str
    text: str = Field(description="Markdown. Empty once it is deleted or undone.")


class Reaction(Model):
    emoji: Emoji
    accounts: list[str]
    names: list[str]


class Part(NamedTuple):
    """A stretch of a post, to be drawn."""

    text: str
    secret: Secret | None = None


def with_secrets(entry: LogEntry, reader: Actor) -> Json:
    """What a `SeenEntry` gains for this reader. Without it, it is the open post."""
    secrets = [each for each in entry.secrets if entry.shares(each, reader)]
    if not secrets:
        return {}
    if entry.imported:  # Its readers were accounts on another server.
        secrets = [each.model_copy(update={"readers": {}}) for each in secrets]
    public, worded = entry.open_passage, [each for each in secrets if each.text]
    text = woven(public.text, ((each.at, each.heading, each.text) for each in worded))
    source = woven(public.source, ((each.source_at, each.heading, each.source) for each in worded))
    whole = _joined([public, *secrets])
    checks = [check.model_dump(mode="json") for check in whole.checks]
    return {
        "text": text,
        "open_text": entry.text,
        "rolls": whole.rolls,
        "cited": whole.cited,
        "result": entry.result | {"text": text, "source": source, "checks": checks},
        "edited": bool(entry.history) or any(each.edited for each in secrets),
        "secrets": secrets,
    }


def _joined(passages: list[Passage]) -> Passage:
    whole = Passage(text="", source="", cited=Cited.together([each.cited for each in passages]))
    for passage in passages:
        for check in passage.checks:
            places = [place + len(whole.rolls) for place in check.rolls]
            whole.checks.append(check.model_copy(update={"rolls": places}))
        whole.rolls += passage.rolls
    return whole


def parts_of(public: str, secrets: list[Secret]) -> list[Part]:
    parts, done = [], 0
    for secret in secrets:
        parts += [Part(public[done : secret.at]), Part(secret.text, secret)]
        done = secret.at
    return [part for part in [*parts, Part(public[done:])] if part.secret or part.text.strip()]


def quote_for(entry: LogEntry, reader: Actor) -> Quote | None:
    """Only ever of the open words, and only for those who may read them now."""
    quoted = entry.quoted
    if quoted is None or quoted.sight(reader) < Sight.OPEN:
        return None
    return Quote(name=quoted.voice, text="" if quoted.undone_by else opening_words(quoted.text))


def reactions_to(entry: LogEntry) -> list[Reaction]:
    given: dict[str, dict[str, str]] = {}
    for key, name in sorted(entry.reactions.items(), key=lambda each: each[1]):
        emoji, _colon, account = key.partition(":")
        given.setdefault(emoji, {})[account] = name
    return [
        Reaction(emoji=emoji, accounts=list(given[emoji]), names=list(given[emoji].values()))
        for emoji in (Emoji if given else ())
        if emoji in given
    ]
