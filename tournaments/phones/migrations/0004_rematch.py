import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("live", "0003_no_clock"),
        ("matches", "0003_no_ends_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="casual",
            name="guided",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="casual",
            name="host",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="casual",
            name="rematch",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="matches.match",
            ),
        ),
        migrations.AddField(
            model_name="casual",
            name="rematch_keys",
            field=models.JSONField(default=dict),
        ),
    ]
