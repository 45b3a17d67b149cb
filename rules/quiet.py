"""The actions whose entries are no line in the story, and nothing unread."""

from rules.log import REACT

ADD_PAGES, EDIT_PAGE = "add-pages", "edit-page"
DELETE_PAGE, RESTORE_PAGE = "delete-page", "restore-page"
IN_THE_NOTEBOOK = (ADD_PAGES, EDIT_PAGE, DELETE_PAGE, RESTORE_PAGE)
WITHDRAWN_POST = "withdrawn-post"  # of an old thread whose import was undone
QUIET = (REACT, WITHDRAWN_POST, *IN_THE_NOTEBOOK)
