"""Search covers pages, ignores accents, leaves spoilers out, and has an index on PostgreSQL."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from campaigns.models.log import entry_words
from campaigns.models.search import words_of
from rules.notebook.page import Page

BATCH = 1000

# The text is cut into threes, from each of its first three characters. It holds no commas.
# The cost, and the lack of statistics on pages, keep the planner from doing so while it searches.
# Each search reads the whole of an index's pending list, so that is kept short.
ON_POSTGRESQL = r"""
CREATE OR REPLACE FUNCTION bellpull_trigrams(words text) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE COST 1000 AS $$ BEGIN
    RETURN string_to_array(concat_ws(',',
        regexp_replace(words, '...', '\&,', 'g'),
        regexp_replace(substr(words, 2), '...', '\&,', 'g'),
        regexp_replace(substr(words, 3), '...', '\&,', 'g')), ',');
END $$;
CREATE INDEX entry_words ON campaigns_entry
    USING gin (bellpull_trigrams(searchable || searchable_secrets))
    WITH (gin_pending_list_limit = 256);
CREATE INDEX page_words ON campaigns_pagewords
    USING gin (bellpull_trigrams(searchable || searchable_secrets))
    WITH (gin_pending_list_limit = 256);
ALTER INDEX page_words ALTER COLUMN 1 SET STATISTICS 0;
"""


def drop_index(apps: Any, schema_editor: Any) -> None:
    """SQLite's are made afresh after migrating."""
    for index in ("entry_words", "page_words"):
        if schema_editor.connection.vendor == "postgresql":
            schema_editor.execute(f"DROP INDEX IF EXISTS {index}")
            continue
        for trigger in ("add", "remove", "edit"):
            schema_editor.execute(f"DROP TRIGGER IF EXISTS {index}_{trigger}")
        schema_editor.execute(f"DROP TABLE IF EXISTS {index}")


def fold_again(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection
    _fold_entries(apps.get_model("campaigns", "Entry").objects.using(database.alias), database)
    records = apps.get_model("campaigns", "Record").objects.using(database.alias)
    page_words = apps.get_model("campaigns", "PageWords").objects.using(database.alias)
    for row in records.filter(kind="page", deleted_at=None).iterator(20):
        words = words_of(Page.model_validate(row.data))
        page_words.create(page=row, campaign_id=row.campaign_id, **words)
    if database.vendor == "postgresql":
        schema_editor.execute(ON_POSTGRESQL, None)


def _fold_entries(entries: Any, database: Any) -> None:
    rows = entries.order_by("id").values_list("id", "speaker", "text", "note", "secrets")
    update = "UPDATE campaigns_entry SET searchable = %s, searchable_secrets = %s WHERE id = %s"
    done = 0
    while batch := list(rows.filter(id__gt=done)[:BATCH]):
        folded = [
            (*entry_words(_text(speaker, "name"), text, note, map(_text, secrets)), pk)
            for pk, speaker, text, note, secrets in batch
        ]
        with database.cursor() as cursor:
            cursor.executemany(update, folded)
        done = batch[-1][0]


def _text(stored: object, field: str = "text") -> str:
    """A damaged entry must not stop an upgrade."""
    return str(stored.get(field, "")) if isinstance(stored, dict) else ""


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0010_notebook"),
    ]

    operations = [
        migrations.RunPython(drop_index, migrations.RunPython.noop),
        migrations.AddField(
            model_name="entry",
            name="searchable_secrets",
            field=models.TextField(blank=True),
        ),
        migrations.CreateModel(
            name="PageWords",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("names", models.TextField()),
                ("secret_readers", models.TextField(blank=True)),
                ("searchable", models.TextField()),
                ("searchable_secrets", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="page_words",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "page",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="words",
                        to="campaigns.record",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "page words",
            },
        ),
        migrations.RunPython(fold_again, drop_index),
    ]
