from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework.request import Request

from campaign.api import shapes
from campaign.api.actions import Enquiry
from campaign.api.calls import C, call
from campaign.models import Member
from combat.forms.shot import ShotForm
from combat.queries.odds import FlyingLeadOdds, LivingSteelOdds, shot_odds

SHOT = Enquiry(ShotForm)
ODDS = PolymorphicProxySerializer(
    "Odds", [shapes.schema(LivingSteelOdds), shapes.schema(FlyingLeadOdds)], None
)


@call("GET", f"{C}vehicles/<int:pk>/odds/", ODDS, query=[SHOT.takes])
def get_odds(request: Request, member: Member, pk: int) -> LivingSteelOdds | FlyingLeadOdds:
    """The exact odds of a shot at this vehicle, as it is now. A chance runs from 0 to 1."""
    return shot_odds(SHOT.asked(request, member, pk))
