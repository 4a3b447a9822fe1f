from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("keyring", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="reprint",
            name="kind",
            field=models.CharField(
                choices=[
                    ("links", "Links"),
                    ("codes", "Codes"),
                    ("registration", "Registration"),
                    ("commentator", "Commentator"),
                    ("invitations", "Invitations"),
                    ("door", "Door"),
                    ("labels", "Labels"),
                    ("devices", "Devices"),
                ],
                max_length=12,
            ),
        ),
    ]
