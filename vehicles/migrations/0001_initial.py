import django.db.models.deletion
from django.db import migrations, models

import campaign.addresses


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Design",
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
                    "shape",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("car", "Car"),
                            ("truck", "Truck"),
                            ("apc", "APC"),
                            ("tank", "Tank"),
                            ("grav", "Grav"),
                            ("flyer", "Flyer"),
                            ("bike", "Bike"),
                            ("walker", "Walker"),
                        ],
                        max_length=10,
                    ),
                ),
                ("source", models.CharField(blank=True, max_length=100)),
                ("page", models.CharField(blank=True, max_length=20)),
                (
                    "stand_in",
                    models.BooleanField(default=False, help_text="Its figures are not the book's."),
                ),
                (
                    "starter",
                    models.BooleanField(default=False, help_text="New campaigns get a copy."),
                ),
                ("removed", models.BooleanField(default=False, editable=False)),
                (
                    "target_size",
                    models.SmallIntegerField(blank=True, null=True, verbose_name="Target Size ALM"),
                ),
                ("armour", models.PositiveSmallIntegerField(default=0)),
                ("quality", models.PositiveSmallIntegerField(default=4)),
                ("crew", models.PositiveSmallIntegerField(default=0)),
                ("passengers", models.PositiveSmallIntegerField(default=0)),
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
            name="System",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(default=0)),
                ("name", models.CharField(max_length=100)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("area", "Area"),
                            ("hull", "Hull"),
                            ("mobility", "Mobility"),
                            ("weapon", "Weapon"),
                            ("rule", "Rule"),
                        ],
                        default="area",
                        max_length=10,
                    ),
                ),
                (
                    "functions",
                    models.JSONField(help_text="[name, critical, needed to] for each function."),
                ),
                ("low", models.PositiveSmallIntegerField(default=0)),
                ("high", models.PositiveSmallIntegerField(default=0)),
                ("pf", models.FloatField(default=0, verbose_name="PF")),
                (
                    "damage_number",
                    models.SmallIntegerField(default=0, verbose_name="Damage Number"),
                ),
                (
                    "target_size",
                    models.SmallIntegerField(blank=True, null=True, verbose_name="Target Size ALM"),
                ),
                (
                    "occupants",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("driver", "Driver"),
                            ("crew", "Crew"),
                            ("passenger", "Passenger"),
                        ],
                        max_length=10,
                    ),
                ),
                ("seats", models.PositiveSmallIntegerField(default=0)),
                ("ap", models.SmallIntegerField(blank=True, null=True, verbose_name="AP")),
                ("removed", models.BooleanField(default=False, editable=False)),
                (
                    "design",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="systems",
                        to="vehicles.design",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="Vehicle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("notes", models.TextField(blank=True)),
                ("gm_notes", models.TextField(blank=True, verbose_name="GM's notes")),
                ("hidden", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                (
                    "fate",
                    models.CharField(
                        blank=True,
                        choices=[("", "In service"), ("wreck", "A wreck"), ("gone", "Gone")],
                        max_length=10,
                    ),
                ),
                ("away", models.BooleanField(default=False)),
                (
                    "facility",
                    models.CharField(blank=True, help_text="Blank: the campaign's.", max_length=20),
                ),
                ("quality_drop", models.PositiveSmallIntegerField(default=0)),
                ("state", models.JSONField(blank=True, null=True)),
                ("state_on", models.DateField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "design",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="vehicles",
                        to="vehicles.design",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaign.member",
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
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SecretLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=campaign.addresses.new_secret,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "side",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.side",
                    ),
                ),
                (
                    "vehicle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="vehicles.vehicle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("notes", models.TextField(blank=True)),
                ("gm_notes", models.TextField(blank=True, verbose_name="GM's notes")),
                ("hidden", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                (
                    "number",
                    models.PositiveIntegerField(help_text="Counts up as people join the campaign."),
                ),
                (
                    "unnamed",
                    models.BooleanField(
                        default=False, help_text="Gives up the seat to anyone named."
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("driver", "Driver"),
                            ("crew", "Crew"),
                            ("passenger", "Passenger"),
                        ],
                        max_length=10,
                    ),
                ),
                ("aboard", models.BooleanField(default=True)),
                (
                    "out_on",
                    models.DateField(
                        blank=True, help_text="The day they got out in battle.", null=True
                    ),
                ),
                ("dead", models.BooleanField(default=False)),
                (
                    "back_on",
                    models.DateField(blank=True, help_text="Set while wounded.", null=True),
                ),
                ("repair_skill", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("hours", models.PositiveSmallIntegerField(default=8, verbose_name="hours a day")),
                (
                    "hours_used",
                    models.PositiveSmallIntegerField(default=0, help_text="Put in during play."),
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
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaign.member",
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
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="people",
                        to="vehicles.vehicle",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "people",
            },
        ),
        migrations.CreateModel(
            name="Loss",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("function", models.CharField(max_length=100)),
                (
                    "level",
                    models.CharField(
                        help_text="The damage level that came with it.", max_length=10
                    ),
                ),
                ("rigged", models.BooleanField(default=False)),
                (
                    "source",
                    models.PositiveIntegerField(
                        help_text="The number of the entry that caused it."
                    ),
                ),
                ("notes", models.CharField(blank=True, max_length=300, verbose_name="verdict")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "system",
                    models.ForeignKey(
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
                "verbose_name_plural": "losses",
            },
        ),
    ]
