"""What Celery does for the workshop. A task that is lost, repeated or doubled does no harm."""

import logging

from celery import shared_task
from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from campaign.log.change import changing
from campaign.models import Campaign, Side
from repairs.actions import time
from repairs.models import Forecast
from repairs.queries.outlook import full_outlook
from repairs.queries.workshop import workshops
from vehicles.models import Vehicle
from vehicles.queries.condition import conditions

logger = logging.getLogger(__name__)

FAULT = "The site hit a fault while advancing this campaign, and no time passed. Tell its operator."


def clocks_due() -> list[int]:
    due = Campaign.objects.filter(clock_due__lte=timezone.now(), deleted_at=None)
    return list(due.values_list("id", flat=True))


def forecasts_due() -> list[int]:
    return list(Campaign.objects.filter(forecast_due=True).values_list("id", flat=True))


@shared_task
def run_clock(campaign_id: int) -> None:
    try:
        with changing(campaign_id, None) as change:
            time.run_clock(change, timezone.now())
    except (OperationalError, InterfaceError, Campaign.DoesNotExist):
        raise  # no fault of this campaign's: if it is still due, the next sweep tries again
    except Exception:
        logger.exception("Campaign %s could not be advanced.", campaign_id)
        with changing(campaign_id, None) as change:
            time.stop_clock(change, FAULT)


@shared_task
def make_forecast(campaign_id: int) -> None:
    """Simulates without the lock, and keeps the result only if the campaign has not moved on."""
    if not (campaign := Campaign.objects.filter(pk=campaign_id, forecast_due=True).first()):
        return
    try:
        forecasts = _forecasts(campaign)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("Campaign %s could not be forecast.", campaign_id)
        forecasts = []  # pages then work out their own dates, and the sweep lets it be
    with transaction.atomic():
        unchanged = Campaign.objects.filter(pk=campaign_id, version=campaign.version)
        if unchanged.update(forecast_due=False):
            Forecast.objects.filter(side__campaign=campaign).delete()
            Forecast.objects.bulk_create(forecasts)


def _forecasts(campaign: Campaign) -> list[Forecast]:
    side_ids = list(Side.objects.filter(campaign=campaign).values_list("id", flat=True))
    loaded = workshops(campaign, side_ids)
    in_repair = {job.vehicle_id for workshop in loaded for job in workshop.jobs.values()}
    vehicles = conditions(Vehicle.objects.filter(id__in=in_repair), campaign.date)
    return [Forecast(side_id=w.side_id, data=full_outlook(w, vehicles).to_json()) for w in loaded]
