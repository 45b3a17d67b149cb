from django.urls import path

from campaigns.notebook import clipping, contents, editor, maps, pages, versions

PAGE = "<slug:page_id>/"

urlpatterns = [
    path("", contents.notebook, name="notebook"),
    path("new/", editor.new, name="new-page"),
    path("titles/", contents.titles, name="page-titles"),
    path("deleted/", contents.deleted, name="deleted-pages"),
    path("clip/<int:seq>/", clipping.clip, name="clip"),
    path("cast/<slug:character_id>/preview/", pages.character_preview, name="character-preview"),
    path(PAGE, pages.read, name="notebook-page"),
    path(PAGE + "preview/", pages.preview, name="page-preview"),
    path(PAGE + "story/", pages.in_the_story, name="page-in-the-story"),
    path(PAGE + "edit/", editor.edit, name="edit-page"),
    path(PAGE + "append/", editor.append, name="append-to-page"),
    path(PAGE + "details/", editor.details, name="page-details"),
    path(PAGE + "delete/", editor.delete, name="delete-page"),
    path(PAGE + "restore/", editor.restore, name="restore-page"),
    path(PAGE + "pins/new/", maps.add_pin, name="add-pin"),
    path(PAGE + "pins/remove/", maps.remove_pin, name="remove-pin"),
    path(PAGE + "versions/", versions.index, name="page-versions"),
    path(PAGE + "versions/<int:version>/", versions.one, name="page-version"),
]
