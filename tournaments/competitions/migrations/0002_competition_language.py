from django.db import migrations, models

import tournaments.language


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="competition",
            name="language",
            field=models.CharField(default=tournaments.language.current_language, max_length=20),
        ),
    ]
