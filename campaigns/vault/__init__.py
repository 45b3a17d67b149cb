"""The notebook as a zip of Markdown files, such as an Obsidian vault: in, and out."""
