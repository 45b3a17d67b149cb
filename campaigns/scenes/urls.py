from django.urls import path

from campaigns.scenes import pages

urlpatterns = [
    path("", pages.index, name="scenes"),
    path("start/", pages.start, name="start-scene"),
    path("dismiss/", pages.dismiss, name="dismiss-prompt"),
    path("move/<int:seq>/", pages.move, name="move-post"),
    path("<slug:scene_id>/run/", pages.run, name="run-scene"),
    path("<slug:scene_id>/edit/", pages.edit, name="edit-scene"),
]
