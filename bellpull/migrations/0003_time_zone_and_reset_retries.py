from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bellpull", "0002_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="reset_tried_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="time_zone",
            field=models.CharField(blank=True, db_default="", default="", max_length=64),
        ),
    ]
