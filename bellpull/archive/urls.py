from django.urls import path

from bellpull.archive import pages
from campaigns.book import pages as book

urlpatterns = [
    path("campaigns/import/", pages.importer, name="import-campaign"),
    path("campaigns/import/progress/", pages.progress, name="import-progress"),
    path("campaigns/<slug:campaign_id>/export/", pages.export, name="export-campaign"),
    path("campaigns/<slug:campaign_id>/story/", book.save, name="story"),
    path("campaigns/<slug:campaign_id>/story/save/", book.choose, name="save-story"),
]
