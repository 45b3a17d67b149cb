"""Records can be found by a key, and every campaign gets its game's starter library."""

from typing import Any

from django.db import migrations, models

from campaigns.library.starters import add_starters
from rules.games import GAMES


def stock_libraries(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    records = apps.get_model("campaigns", "Record").objects.using(database)
    campaigns = apps.get_model("campaigns", "Campaign").objects.using(database)
    for campaign_id, game in campaigns.filter(game__in=GAMES).values_list("id", "game"):
        add_starters(records, campaign_id, GAMES[game])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0011_search")]

    operations = [
        migrations.AddField(
            model_name="record",
            name="lookup_key",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(fields=["campaign", "lookup_key"], name="record_by_key"),
        ),
        migrations.RunPython(stock_libraries, migrations.RunPython.noop),
    ]
