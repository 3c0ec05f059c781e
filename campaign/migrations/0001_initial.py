import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.serializers.json
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaign.addresses
import campaign.models.campaign


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Campaign",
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
                ("date", models.DateField()),
                (
                    "seed",
                    models.CharField(
                        default=campaign.models.campaign.new_seed, editable=False, max_length=64
                    ),
                ),
                ("tables", models.JSONField(blank=True, default=dict)),
                ("facility", models.CharField(default="workshop", max_length=20)),
                ("use_parts", models.BooleanField(default=True, verbose_name="repairs need parts")),
                (
                    "auto_order",
                    models.BooleanField(default=True, verbose_name="parts ordered each morning"),
                ),
                (
                    "rolls_at_table",
                    models.BooleanField(default=False, verbose_name="Success Rolls at the table"),
                ),
                (
                    "players_run_workshop",
                    models.BooleanField(default=False, verbose_name="players run the workshop"),
                ),
                (
                    "armour_rolls",
                    models.BooleanField(default=False, verbose_name="armour adds a d6"),
                ),
                (
                    "strict_morale",
                    models.BooleanField(default=False, verbose_name="morale needs all three dice"),
                ),
                ("pace", models.FloatField(default=1, help_text="Game days for each real day.")),
                (
                    "clock_days",
                    models.PositiveIntegerField(default=7, help_text="The limit last asked for."),
                ),
                ("clock_until", models.DateField(blank=True, null=True)),
                (
                    "clock_due",
                    models.DateTimeField(blank=True, help_text="Empty while stopped.", null=True),
                ),
                (
                    "clock_note",
                    models.CharField(blank=True, help_text="Why it stopped.", max_length=200),
                ),
                ("stop_when_needed", models.BooleanField(default=False)),
                ("next_session", models.DateField(blank=True, help_text="A real date.", null=True)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("forecast_due", models.BooleanField(default=False, editable=False)),
                (
                    "news_noticed",
                    models.PositiveIntegerField(
                        editable=False,
                        help_text="The version its webhooks know of. Empty with none.",
                        null=True,
                    ),
                ),
                ("jobs_opened", models.PositiveIntegerField(default=0, editable=False)),
                ("people_added", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "last_shot",
                    models.JSONField(editable=False, help_text="To fire it again.", null=True),
                ),
                ("deleted_at", models.DateTimeField(blank=True, editable=False, null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("clock_due__isnull", False)),
                        fields=["clock_due"],
                        name="clocks",
                    ),
                    models.Index(
                        condition=models.Q(("forecast_due", True)),
                        fields=["id"],
                        name="forecasts_due",
                    ),
                    models.Index(
                        condition=models.Q(("news_noticed__lt", models.F("version"))),
                        fields=["id"],
                        name="new_news",
                    ),
                    models.Index(
                        condition=models.Q(("deleted_at__isnull", False)),
                        fields=["deleted_at"],
                        name="deleted",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveIntegerField(
                        help_text="The campaign's version after this entry."
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("actor_name", models.CharField(max_length=150)),
                ("hidden", models.BooleanField(default=False)),
                ("undone", models.BooleanField(default=False)),
                ("undoable", models.BooleanField(default=False)),
                (
                    "before",
                    models.JSONField(
                        encoder=django.core.serializers.json.DjangoJSONEncoder, null=True
                    ),
                ),
                ("footprint", models.JSONField(null=True)),
                ("key", models.CharField(max_length=64, null=True, unique=True)),
                (
                    "answer",
                    models.JSONField(
                        help_text="What a repeat of an API request is told.", null=True
                    ),
                ),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "log entry",
                "verbose_name_plural": "log entries",
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("kind", models.CharField(max_length=40)),
                ("data", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder)),
                ("gm_only", models.BooleanField(default=False)),
                ("vehicle_id", models.BigIntegerField(null=True)),
                ("other_vehicle_id", models.BigIntegerField(null=True)),
                ("person_id", models.BigIntegerField(null=True)),
                ("design_id", models.BigIntegerField(null=True)),
                ("battle_id", models.BigIntegerField(null=True)),
                ("side_id", models.BigIntegerField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="campaign.entry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "opposition",
                    models.BooleanField(
                        default=False,
                        help_text="Its repairs never stop the clock or ask for a decision.",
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
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("owner", "Owner"), ("gm", "Co-GM"), ("player", "Player")],
                        max_length=10,
                    ),
                ),
                ("active", models.BooleanField(default=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="members",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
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
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=campaign.addresses.new_secret,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("owner", "Owner"), ("gm", "Co-GM"), ("player", "Player")],
                        max_length=10,
                    ),
                ),
                ("single_use", models.BooleanField(default=False)),
                ("expires_at", models.DateTimeField()),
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
            ],
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("username"),
                name="one_username",
                violation_error_message="Someone already has that username.",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="entry_number"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "id"], name="events"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["campaign", "kind", "id"], name="events_by_kind"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("vehicle_id__isnull", False)),
                fields=["vehicle_id", "id"],
                name="events_by_vehicle_id",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("person_id__isnull", False)),
                fields=["person_id", "id"],
                name="events_by_person_id",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("battle_id__isnull", False)),
                fields=["battle_id", "id"],
                name="events_by_battle_id",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("user", "campaign"), name="one_membership"),
        ),
    ]
