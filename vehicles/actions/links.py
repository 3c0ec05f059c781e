from campaign import limits
from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.models import Side
from vehicles import events
from vehicles.models import SecretLink, Vehicle


def share(change: Change, side: Side, vehicle: Vehicle | None = None) -> SecretLink:
    """Each thing has one link, so that revoking it is sure to shut everyone out."""
    if vehicle and vehicle.hidden:
        raise Refusal(f"{vehicle} is hidden, and a link shows only what players see.", "vehicle")
    links = SecretLink.objects.filter(campaign=change.campaign)
    if link := links.filter(side=side, vehicle=vehicle).first():
        return link
    if links.count() >= limits.LINKS:
        raise Refusal(f"A campaign can have at most {limits.LINKS:,} secret links.")
    link = links.create(campaign=change.campaign, side=side, vehicle=vehicle)
    change.log(events.LINK_MADE, what=str(link))
    return link


def revoke(change: Change, link: SecretLink) -> None:
    change.log(events.LINK_REVOKED, what=str(link))
    link.delete()
