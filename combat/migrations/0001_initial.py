import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
        ("vehicles", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Battle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("date", models.DateField()),
                ("ended", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Combatant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("throwaway", models.BooleanField(default=False)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("kept", "Stays with its side"),
                            ("abandoned", "Abandoned"),
                            ("captured", "Captured"),
                            ("dismissed", "Leaves the roster"),
                        ],
                        help_text="Once over.",
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(blank=True, help_text="As the battle ended.", max_length=20),
                ),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="combatants",
                        to="combat.battle",
                    ),
                ),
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
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaign.side",
                    ),
                ),
                (
                    "vehicle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="vehicles.vehicle",
                    ),
                ),
            ],
            options={
                "ordering": ["side_id", "id"],
            },
        ),
        migrations.CreateModel(
            name="LibraryTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "ruleset",
                    models.CharField(
                        choices=[("living_steel", "Living Steel"), ("flying_lead", "Flying Lead")],
                        max_length=20,
                        verbose_name="game",
                    ),
                ),
                ("key", models.CharField(max_length=20, verbose_name="table")),
                ("rows", models.JSONField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("ruleset", "key"), name="one_library_table")
                ],
            },
        ),
        migrations.CreateModel(
            name="Weapon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "ruleset",
                    models.CharField(
                        choices=[("living_steel", "Living Steel"), ("flying_lead", "Flying Lead")],
                        max_length=20,
                    ),
                ),
                (
                    "projectile",
                    models.CharField(blank=True, help_text="Its key in Table 9C.", max_length=40),
                ),
                ("pen", models.FloatField(blank=True, null=True, verbose_name="PEN")),
                ("ap", models.SmallIntegerField(blank=True, null=True, verbose_name="AP")),
                (
                    "campaign",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("harm", "Harm"),
                            ("arc", "Arc"),
                            ("get_off", "Get Off"),
                            ("nearby", "Nearby"),
                        ],
                        max_length=10,
                    ),
                ),
                ("source", models.PositiveIntegerField(help_text="The number of the hit's entry.")),
                (
                    "detail",
                    models.CharField(blank=True, help_text="What befalls them.", max_length=300),
                ),
                (
                    "role",
                    models.CharField(blank=True, help_text="Of the person's seat.", max_length=10),
                ),
                ("answer", models.CharField(blank=True, max_length=10)),
                (
                    "back_on",
                    models.DateField(blank=True, help_text="If the answer was a wound.", null=True),
                ),
                (
                    "battle",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="combat.battle",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="vehicles.person",
                    ),
                ),
                (
                    "system",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="vehicles.system",
                    ),
                ),
                (
                    "vehicle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="vehicles.vehicle",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("answer", "")),
                        fields=["campaign"],
                        name="open_questions",
                    )
                ],
            },
        ),
    ]
