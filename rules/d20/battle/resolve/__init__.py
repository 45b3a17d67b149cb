"""The end of a round, in the numbered steps of rules.md. Start at `end_round.py`."""
