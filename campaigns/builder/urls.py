from django.urls import path

from campaigns.builder import pages

PART = "<slug:part>/<str:key>/"

urlpatterns = [
    path("about/", pages.about, name="builder-about"),
    path("starters/<slug:starter>/", pages.start_from, name="builder-starter"),
    path("<slug:part>/", pages.edit, name="builder-add"),
    path(PART, pages.edit, name="builder-edit"),
    path(PART + "remove/", pages.remove, name="builder-remove"),
    path(PART + "up/", pages.move_up, name="builder-up"),
]
