"""Parts of a page that the server keeps up to date. docs/live-pages.md explains the design."""
