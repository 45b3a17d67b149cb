"""Each edit of a post held the post's whole history, twice. Now it holds only what it added."""

from typing import Any

from django.db import migrations


def skip_earlier_edits(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("campaigns", "Entry").objects.using(schema_editor.connection.alias)
    amending = entries.filter(action__in=["edit-post", "delete-post", "undo"])
    # One at a time, since a single row can take tens of megabytes.
    for pk in list(amending.values_list("pk", flat=True)):
        changes = entries.values_list("changes", flat=True).get(pk=pk)
        if [change for change in changes if _shorten(change)]:
            entries.filter(pk=pk).update(changes=changes)


def _shorten(change: dict[str, Any]) -> bool:
    old, new = change["from"], change["to"]
    if (change["kind"], change["path"]) != ("entry", ["history"]):
        return False
    if not (isinstance(old, list) and isinstance(new, list)):
        return False
    same = min(len(old), len(new))
    if not same or old[:same] != new[:same]:
        return False
    change |= {"from": old[same:], "to": new[same:], "skipped": same}
    return True


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_glimpses")]

    operations = [migrations.RunPython(skip_earlier_edits)]
