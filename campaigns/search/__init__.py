"""One search over all that a reader may see.

Indexes only say where to look. A hit is always made from the thing itself, as its reader gets it.
"""
