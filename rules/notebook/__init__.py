"""The notebook: a campaign's pages, with their secrets, their links and their past."""

from rules.notebook.handouts import show_page
from rules.notebook.page import Page

ACTIONS = (show_page,)
RECORDS = (Page,)
