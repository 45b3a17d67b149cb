"""Making a move, and its odds."""
