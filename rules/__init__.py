"""The games, as plain Python. Nothing here imports Django or does any I/O."""

from rules import moved

moved.install()
