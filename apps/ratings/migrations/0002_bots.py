from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="rating",
            name="leaderboard",
        ),
        migrations.AddField(
            model_name="rating",
            name="kind",
            field=models.CharField(db_default="account", max_length=16),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                fields=["rules", "kind", "-rating", "id", "ranked_until_ms", "active_until_ms"],
                name="leaderboard",
            ),
        ),
    ]
