from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_webhook_address_checked_by_forms")]

    operations = [
        migrations.CreateModel(
            name="Party",
            fields=[],
            options={"proxy": True, "indexes": [], "constraints": []},
            bases=("campaigns.record",),
        ),
    ]
