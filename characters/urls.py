from django.urls import path

from characters import pages, portrait_pages, rolls
from characters.transfer import pages as transfer

CAST = "campaigns/<slug:campaign_id>/cast/"
CHARACTER = "characters/<slug:character_id>/"

urlpatterns = [
    path(CAST, pages.cast_page, name="cast"),
    path(CAST + "export/", transfer.export_cast, name="export-cast"),
    path(CAST + "import/", transfer.import_cast, name="import-cast"),
    path(CAST + "import-character/", transfer.import_character, name="import-character"),
    path(CAST + "paste/", transfer.paste_character, name="paste-character"),
    path(CHARACTER, pages.sheet, name="sheet"),
    path(CHARACTER + "rolls/", rolls.dialog, name="rolls"),
    path(CHARACTER + "export/", transfer.export_character, name="export-character"),
    path(CHARACTER + "restore/", pages.restore, name="restore-character"),
    path(CHARACTER + "portrait/", pages.change_portrait, name="change-portrait"),
    path(CHARACTER + "portrait/dialog/", portrait_pages.dialog, name="portrait-dialog"),
    path(CHARACTER + "portrait/upload/", portrait_pages.upload, name="upload-portrait"),
    path(CHARACTER + "portrait/crop/", portrait_pages.crop, name="crop-portrait"),
    path(
        CHARACTER + "portrait/<slug:portrait_id>/whole/",
        portrait_pages.whole,
        name="whole-portrait",
    ),
    path(CHARACTER + "portrait/<slug:portrait_id>/", pages.portrait, name="portrait"),
]
