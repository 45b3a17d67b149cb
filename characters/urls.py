from django.urls import path

from characters import views
from characters.transfer import pages

CAST = "campaigns/<slug:campaign_id>/cast/"
CHARACTER = "characters/<slug:character_id>/"

urlpatterns = [
    path(CAST, views.cast_page, name="cast"),
    path(CAST + "export/", pages.export_cast, name="export-cast"),
    path(CAST + "import/", pages.import_cast, name="import-cast"),
    path(CAST + "import-character/", pages.import_character, name="import-character"),
    path(CHARACTER, views.sheet, name="sheet"),
    path(CHARACTER + "export/", pages.export_character, name="export-character"),
    path(CHARACTER + "restore/", views.restore, name="restore-character"),
    path(CHARACTER + "portrait/", views.change_portrait, name="change-portrait"),
    path(CHARACTER + "portrait/<slug:portrait_id>/", views.portrait, name="portrait"),
]
