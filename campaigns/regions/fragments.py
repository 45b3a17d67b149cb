"""HTML that follows from some values alone is drawn once for those values."""

import pickle
from collections.abc import Callable
from hashlib import blake2b
from io import BytesIO

from django.urls import get_script_prefix
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaigns.cache import Cache

_fragments = Cache[SafeString](32, lambda html: html.__sizeof__() + 300)


def drawn_once(values: object, draw: Callable[[], SafeString]) -> SafeString:
    """`values` are all that `draw` is given, so a reader can only get what is the same for them."""
    key = get_language(), get_script_prefix(), _fingerprint(values)
    html = _fragments.get(key)
    return _fragments.keep(key, draw()) if html is None else html


def _fingerprint(values: object) -> bytes:
    """A pickle, unlike a model's JSON, leaves nothing out. It is never loaded."""
    pickled = BytesIO()
    pickler = pickle.Pickler(pickled)
    pickler.fast = True  # So that equal values give equal bytes, whichever objects they share.
    pickler.dump(values)
    return blake2b(pickled.getbuffer()).digest()
