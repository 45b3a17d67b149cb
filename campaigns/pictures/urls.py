from django.urls import path

from campaigns.pictures import pages

urlpatterns = [
    path("<slug:picture_id>/", pages.picture, name="picture"),
    path("<slug:picture_id>/small/", pages.picture, {"small": True}, name="small-picture"),
]
