"""Where the names in a post lead, for one reader. Found on reading, so for old posts too."""

from typing import NamedTuple

from django.urls import reverse

from campaigns.cache import Cache
from campaigns.directory import address_of
from rules.notebook.directory import Directory
from rules.people import Actor
from rules.visibility import SeenEntry
from rules.writing.citing import MOST_PAIRS

Pairs = tuple[tuple[str, str], ...]


class PostLinks(NamedTuple):
    pages: Pairs = ()  # each folded [[name]], with its address
    names: Pairs = ()  # the words that link themselves, with their addresses
    previews: Pairs = ()  # each address, with that of its preview


_found = Cache[tuple[int, PostLinks]](8, lambda kept: kept[0])


def links_in_post(
    campaign_id: str, directory: Directory, entry: SeenEntry, reader: Actor
) -> PostLinks:
    claims = reader.is_gm or (reader.id in directory.insiders and reader.id)
    key = directory.edition, claims, entry.text, entry.character
    if kept := _found.get(key):
        return kept[1]
    linked = directory.linked_in(entry.text, reader, MOST_PAIRS).items()
    pages = {name: each for name, each in linked if each.kind == "page"}
    spoken = directory.spoken_of(entry.text, reader).items()
    names = {words: each for words, each in spoken if each.id != entry.character}
    met = dict.fromkeys([*pages.values(), *names.values()])
    addresses = {each: address_of(campaign_id, each) for each in met}
    links = PostLinks(
        tuple((name, addresses[each]) for name, each in pages.items()),
        tuple((words, addresses[each]) for words, each in names.items()),
        tuple((addresses[e], reverse(f"{e.kind}-preview", args=[campaign_id, e.id])) for e in met),
    )
    return _found.keep(key, (entry.text.__sizeof__() + 600 * (len(met) + 1), links))[1]
