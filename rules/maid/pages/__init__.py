"""What the game's own pages show. Their templates are in `templates/maid/`."""
