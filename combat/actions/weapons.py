from typing import Any

from campaign.log.change import Change
from combat import events
from combat.models import Weapon


def save_weapon(change: Change, name: str, **figures: Any) -> Weapon:
    """Saving under a name in use corrects that weapon."""
    campaign = change.campaign
    weapon = Weapon.objects.filter(campaign=campaign, name__iexact=name).first()
    weapon = weapon or Weapon(campaign=campaign, ruleset=campaign.ruleset, name=name)
    vars(weapon).update(figures, name=name)
    if weapon.pk is None or weapon.changed():
        change.save(weapon)
        change.log(events.WEAPON_SAVED, name=name)
    return weapon


def remove_weapon(change: Change, weapon: Weapon) -> None:
    change.delete(weapon)
    change.log(events.WEAPON_REMOVED, name=weapon.name)
