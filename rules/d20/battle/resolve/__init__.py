"""The end of a round, when all that was declared lands together."""
