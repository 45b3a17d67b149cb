from django.urls import path

from campaigns.pictures import pages

urlpatterns = [
    path("", pages.index, name="pictures"),
    path("new/", pages.add, name="add-picture"),
    path("<slug:picture_id>/remove/", pages.remove, name="remove-picture"),
    path("<slug:picture_id>/", pages.picture, name="picture"),
    path("<slug:picture_id>/small/", pages.picture, {"small": True}, name="small-picture"),
]
