import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
        ("motorpool", "0001_cache_table"),
    ]

    operations = [
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=500)),
                (
                    "told",
                    models.PositiveIntegerField(
                        help_text="The number of the last entry dealt with."
                    ),
                ),
                ("test_wanted", models.BooleanField(default=False)),
                (
                    "due",
                    models.DateTimeField(
                        help_text="Empty while there is nothing to send.", null=True
                    ),
                ),
                (
                    "held_until",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="By a worker's claim, or by Discord's rate limit.",
                    ),
                ),
                ("delivered_at", models.DateTimeField(null=True)),
                (
                    "digest_at",
                    models.DateTimeField(
                        help_text="The last delivery that was no test.", null=True
                    ),
                ),
                (
                    "failures",
                    models.PositiveIntegerField(default=0, help_text="Since the last delivery."),
                ),
                ("fault", models.CharField(blank=True, max_length=200)),
                ("dead", models.BooleanField(default=False, help_text="It is never tried again.")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "side",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.side",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("due__isnull", False)), fields=["due"], name="news_due"
                    )
                ],
            },
        ),
    ]
