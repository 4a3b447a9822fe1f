import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0003_points_and_each_penalty"),
        ("members", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="entries",
                to="members.member",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="tournaments",
                to="members.club",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="door_key",
            field=models.CharField(blank=True, max_length=24),
        ),
        migrations.AddField(
            model_name="tournament",
            name="season",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="tournaments",
                to="members.season",
            ),
        ),
    ]
