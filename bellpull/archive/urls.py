from django.urls import path

from bellpull.archive import pages

urlpatterns = [
    path("campaigns/import/", pages.importer, name="import-campaign"),
    path("campaigns/import/progress/", pages.progress, name="import-progress"),
    path("campaigns/<slug:campaign_id>/export/", pages.export, name="export-campaign"),
    path("campaigns/<slug:campaign_id>/story/", pages.save_story, name="story"),
]
