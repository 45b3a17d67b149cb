"""What a GM writes to make a game: the fields of its sheets, and its moves."""
