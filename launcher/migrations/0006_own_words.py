from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("launcher", "0005_holds")]

    operations = [
        migrations.AddField(
            model_name="logentry", name="own_words", field=models.BooleanField(default=False)
        ),
    ]
