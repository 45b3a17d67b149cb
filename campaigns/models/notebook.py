"""The notebook's pages, and two indexes that spare reading them all for one list or backlink."""

from collections.abc import Iterable
from typing import ClassVar, Self

from django.db import models
from django.urls import reverse

from campaigns.models.record import OfKind, Record
from campaigns.models.search import PageWords, words_of
from rules.notebook.links import links_in
from rules.notebook.page import Page as PageState
from rules.notebook.secret_blocks import pieces_of
from rules.writing.syntax import folded

LONGEST_KEY = 200
BATCH = 500
LISTED = {"aliases", "former_names", "folder", "pinned", "shared"}


class Page(Record):
    KIND = PageState.stored_as
    objects: ClassVar[OfKind[Self]] = OfKind()

    class Meta:
        proxy = True

    def get_absolute_url(self) -> str:
        return reverse("notebook-page", args=[self.campaign_id, self.id])

    @property
    def state(self) -> PageState:
        return self._record(PageState)


class PageListing(models.Model):
    """What lists and links need of a page that has not been deleted."""

    page = models.OneToOneField(Record, models.CASCADE, primary_key=True, related_name="listing")
    campaign = models.ForeignKey(
        "campaigns.Campaign", models.CASCADE, related_name="page_listings", db_index=False
    )
    title = models.CharField(max_length=100)
    key = models.CharField(max_length=LONGEST_KEY)  # the title, folded
    facts = models.JSONField()  # the rest of a `Listing`
    author = models.CharField(max_length=40)
    created_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "key"], name="page_by_title")]

    def __str__(self) -> str:
        return self.title


class PageLink(models.Model):
    """A name in a page's [[brackets]]. Where it leads depends on who reads it."""

    page = models.ForeignKey(Record, models.CASCADE, related_name="links")
    campaign = models.ForeignKey(
        "campaigns.Campaign", models.CASCADE, related_name="page_links", db_index=False
    )
    name = models.CharField(max_length=LONGEST_KEY)
    readers = models.JSONField(null=True)  # those of the secret block that it stands in

    class Meta:
        indexes = [models.Index(fields=["campaign", "name"], name="page_link_by_name")]

    def __str__(self) -> str:
        return self.name


def index_pages(rows: Iterable[Record]) -> None:
    """Once some records are saved, of whatever kinds."""
    pages = [row for row in rows if row.stored_as == Page.KIND]
    for start in range(0, len(pages), BATCH):
        batch = pages[start : start + BATCH]
        PageListing.objects.filter(page__in=batch).delete()
        PageLink.objects.filter(page__in=batch).delete()
        PageWords.objects.filter(page__in=batch).delete()
        standing = {row: PageState.model_validate(row.data) for row in batch if not row.deleted_at}
        PageListing.objects.bulk_create(_listing(*each) for each in standing.items())
        PageWords.objects.bulk_create(
            PageWords(page=row, campaign_id=row.campaign_id, **words_of(page))
            for row, page in standing.items()
        )
        PageLink.objects.bulk_create(
            PageLink(
                page=row, campaign_id=row.campaign_id, name=name[:LONGEST_KEY], readers=readers
            )
            for row, page in standing.items()
            for name, readers in dict.fromkeys(links_in(pieces_of(page.text)))
        )


def _listing(row: Record, page: PageState) -> PageListing:
    return PageListing(
        page_id=row.id,
        campaign_id=row.campaign_id,
        title=page.name,
        key=folded(page.name)[:LONGEST_KEY],
        facts=page.model_dump(include=LISTED) | {"circle": page.circle},
        author=page.author,
        created_at=row.created_at,
    )
