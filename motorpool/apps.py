from django.apps import AppConfig
from django.db.models.signals import post_migrate


class MotorpoolConfig(AppConfig):
    name = "motorpool"

    def ready(self) -> None:
        from motorpool.library import make_data_entry_group

        post_migrate.connect(make_data_entry_group, sender=self)
