import django.db.models.deletion
from django.db import migrations, models

import tournaments.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("events", "0004_clubs"),
        ("members", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Final",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "season",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="final",
                        to="members.season",
                    ),
                ),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="final_of",
                        to="events.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Friendly",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=tournaments.keys.new_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="friendlies",
                        to="members.club",
                    ),
                ),
                (
                    "recorder",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="members.member",
                    ),
                ),
            ],
            options={
                "ordering": ["-at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Placing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveIntegerField()),
                ("field", models.PositiveIntegerField()),
                (
                    "entrant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="placing",
                        to="events.entrant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeasonRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("place", models.PositiveIntegerField()),
                ("points", models.PositiveIntegerField()),
                ("played", models.PositiveIntegerField()),
                ("counted", models.PositiveIntegerField()),
                ("wins", models.PositiveIntegerField()),
                (
                    "bot",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="events.entrant",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="season_rows",
                        to="members.member",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rows",
                        to="members.season",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("match", models.CharField(db_index=True, max_length=12)),
                ("at", models.DateTimeField()),
                ("order", models.PositiveIntegerField(default=0)),
                ("place", models.PositiveIntegerField()),
                ("rating", models.FloatField(default=1000.0)),
                ("sigma", models.FloatField(default=250.0)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="members.club",
                    ),
                ),
                (
                    "friendly",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="ledger.friendly",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="members.member",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rated",
                        to="events.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["at", "order", "match", "place", "id"],
                "indexes": [
                    models.Index(fields=["club", "at"], name="results_of_club"),
                    models.Index(fields=["member", "at", "order"], name="results_of_member"),
                ],
            },
        ),
    ]
