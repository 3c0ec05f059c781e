"""What a campaign can copy from the site's library."""

from django.db.models import QuerySet

from campaign.rights import Right
from combat.api.battles import Weapons
from combat.models import Weapon
from vehicles.api.designs import Designs
from vehicles.models import Design


class LibraryDesigns(Designs):
    """The library's designs for this campaign's game."""

    route, noun, right = "library/designs", "library design", Right.RUN

    def rows(self) -> QuerySet[Design]:
        return Design.library().filter(ruleset=self.campaign.ruleset)


class LibraryWeapons(Weapons):
    """The library's weapons for this campaign's game."""

    route, noun, right = "library/weapons", "library weapon", Right.RUN

    def rows(self) -> QuerySet[Weapon]:
        return Weapon.library().filter(ruleset=self.campaign.ruleset)
