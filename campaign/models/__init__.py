from campaign.models.campaign import Campaign, InCampaign, Ruleset, Side
from campaign.models.invitation import Invitation
from campaign.models.log import Entry, Event
from campaign.models.member import Member, User
from campaign.models.recorded import Recorded
from campaign.models.token import Token

__all__ = [
    "Campaign",
    "Entry",
    "Event",
    "InCampaign",
    "Invitation",
    "Member",
    "Recorded",
    "Ruleset",
    "Side",
    "Token",
    "User",
]
