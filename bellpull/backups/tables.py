"""Which of a database's tables are Bellpull's. A name proves nothing; the migrations know."""

from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaigns.models.word_index import INDEXES

# On SQLite these are made outside any migration, with tables of their own.
SEARCH_INDEXES = tuple(INDEXES.values())


def our_tables() -> list[str]:
    """By the migrations that have run, since before an upgrade they are not yet today's."""
    loader = MigrationLoader(connection)
    known = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    models = loader.project_state(known).apps.get_models(include_auto_created=True) if known else []
    made = {"django_migrations", *(model._meta.db_table for model in models)}
    made |= _made_by_a_later_version(loader)
    return [name for name in connection.introspection.table_names() if name in made]


def other_tables() -> list[str]:
    rest = {*connection.introspection.table_names()} - {*our_tables()}
    return sorted(name for name in rest if not name.startswith(SEARCH_INDEXES))


def other_django_apps() -> list[str]:
    loader = MigrationLoader(connection)
    return sorted({app for app, _name in loader.applied_migrations} - loader.migrated_apps)


def _made_by_a_later_version(loader: MigrationLoader) -> set[str]:
    """After a downgrade its migrations are unknown here, but Django has listed its models."""
    ahead = {app for app, _name in loader.applied_migrations.keys() - loader.disk_migrations.keys()}
    listed = ContentType.objects.filter(app_label__in=ahead & loader.migrated_apps)
    return {f"{each.app_label}_{each.model}" for each in listed}
