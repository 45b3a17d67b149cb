"""The notebook's words, folded. They say which pages to look at, and are never shown."""

from django.db import models

from campaigns.models.record import Record
from campaigns.text.prose import prose
from rules.notebook.page import Page, stretches_of
from rules.notebook.secret_blocks import pieces_for, pieces_of
from rules.people import ANY_MEMBER, Actor
from rules.search.folding import searchable


class PageWords(models.Model):
    page = models.OneToOneField(Record, models.CASCADE, related_name="words")
    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="page_words")
    names = models.TextField()
    secret_readers = models.TextField(blank=True)  # of any of its secret blocks
    searchable = models.TextField()
    searchable_secrets = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "page words"

    def __str__(self) -> str:
        return self.names


def texts_for(page: Page, reader: Actor) -> list[str]:
    return [prose(each.words) for each in stretches_of(pieces_for(page.text, reader))]


def words_of(page: Page) -> dict[str, str]:
    """The columns of its `PageWords`."""
    names = [page.name, *page.aliases]
    secrets = [each for each in pieces_of(page.text) if each.readers is not None]
    return {
        "names": searchable(*names),
        "secret_readers": " ".join({reader for each in secrets for reader in each.readers or ()}),
        "searchable": searchable(*names, *texts_for(page, ANY_MEMBER)),
        "searchable_secrets": searchable(*(prose(each.words) for each in secrets)),
    }
