"""What a post's words can do: roll, check, link, mention and keep a secret. And reactions."""

from rules.writing.reactions import react

ACTIONS = (react,)
RECORDS = ()
