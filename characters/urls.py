from django.urls import path

from characters import views

CHARACTER = "characters/<slug:character_id>/"

urlpatterns = [
    path("campaigns/<slug:campaign_id>/cast/", views.cast_page, name="cast"),
    path(CHARACTER, views.sheet, name="sheet"),
    path(CHARACTER + "portrait/", views.change_portrait, name="change-portrait"),
    path(CHARACTER + "portrait/<slug:portrait_id>/", views.portrait, name="portrait"),
]
