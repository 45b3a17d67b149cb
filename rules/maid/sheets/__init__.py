"""What is stored: each kind of character, their items, and the mansion."""
