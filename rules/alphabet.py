"""The order of names."""

import re
from functools import cache, lru_cache

from pyuca import Collator

NUMBER = re.compile(r"\d+")
_collator = cache(Collator)  # Its table takes a moment to load.


@lru_cache(maxsize=4096)
def alphabetical(name: str) -> tuple[int, ...]:
    """A sort key that puts Émeline before Flora, and Groom 2 before Groom 10."""
    key: tuple[int, ...] = _collator().sort_key(NUMBER.sub(lambda n: n[0].zfill(9), name))
    return key
