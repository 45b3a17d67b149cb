import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0012_library"),
    ]

    operations = [
        migrations.AddField(
            model_name="membership",
            name="email_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="membership",
            name="looking_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="membership",
            name="muted",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="membership",
            name="push_at",
            field=models.DateTimeField(blank=True, db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="membership",
            name="pushed_about",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="membership",
            name="pushed_seq",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="webhook",
            name="bookkeeping",
            field=models.BooleanField(
                default=True, verbose_name="post bookkeeping too, such as edits to sheets"
            ),
        ),
        migrations.AddField(
            model_name="webhook",
            name="faces",
            field=models.BooleanField(
                default=False, verbose_name="show characters' portraits, which makes them public"
            ),
        ),
        migrations.AddField(
            model_name="webhook",
            name="scene_threads",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="webhook",
            name="threads",
            field=models.BooleanField(
                default=False, verbose_name="it is a forum channel: give each scene a thread"
            ),
        ),
        migrations.CreateModel(
            name="DiscordMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("part", models.SmallIntegerField()),
                ("message_id", models.CharField(blank=True, max_length=32)),
                ("thread_id", models.CharField(blank=True, max_length=32)),
                ("digest", models.CharField(max_length=64)),
                ("turns", models.JSONField(default=list)),
                (
                    "webhook",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="campaigns.webhook",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("webhook", "seq", "part"), name="one_message_a_part"
                    )
                ],
            },
        ),
    ]
