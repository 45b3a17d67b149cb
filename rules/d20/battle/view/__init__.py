"""A battle as each reader gets it: the record, the board and the prompts."""
