from django.apps import AppConfig
from django.db.models.signals import post_migrate


class VehiclesConfig(AppConfig):
    name = "vehicles"

    def ready(self) -> None:
        from vehicles.library import stock_library

        post_migrate.connect(stock_library, sender=self)
