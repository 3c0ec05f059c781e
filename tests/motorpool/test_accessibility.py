"""The main pages, in both themes: no serious fault by axe-core, and none wider than a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from campaign.models import Ruleset
from combat.models import Battle
from motorpool.actions.samples import create_sample
from tests.browser import LAPTOP, PHONE, log_in
from tests.game import Seat, new_user
from vehicles.models import Person, Vehicle

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


@pytest.mark.parametrize(
    ("ruleset", "scheme", "viewport"),
    [(Ruleset.LIVING_STEEL, "light", PHONE), (Ruleset.FLYING_LEAD, "dark", LAPTOP)],
)
def test_the_main_pages(live_server, chromium, ruleset, scheme, viewport):
    member = create_sample(new_user("gm"), ruleset)
    gm, report = Seat(member.user, member.campaign), Battle.objects.get()
    damaged = Vehicle.objects.filter(name__in=["Old Faithful", "Terrier"]).get()
    gm.do("battles/new/", vehicles=[damaged])
    paths = [
        *("", "vehicles/", "people/", "workshop/", "log/", "battles/", "settings/", "members/"),
        *("designs/", "tables/", "spreadsheets/", f"designs/{damaged.design_id}/"),
        *(f"vehicles/{damaged.pk}/{more}" for more in ("", "hits/", "print/", "edit/")),
        *(f"battles/{battle.pk}/" for battle in (report, Battle.objects.get(ended=False))),
        f"people/{Person.objects.filter(unnamed=False).first().pk}/",
    ]
    # axe-core's own probes break the site's policy, which the other browser tests hold it to.
    window = chromium.new_context(viewport=viewport, color_scheme=scheme, bypass_csp=True)
    page, faults = window.new_page(), []
    log_in(page, live_server.url + "/")
    for address in ["/", *(gm.base + path for path in paths)]:
        page.goto(live_server.url + address)
        page.wait_for_load_state("networkidle")
        faults += [
            f"{address}: {fault['id']} at {fault['nodes'][0]['target']}"
            for fault in Axe().run(page).response["violations"]
            if fault["impact"] in ("serious", "critical")
        ]
        if page.evaluate("document.documentElement.scrollWidth") > viewport["width"]:
            faults.append(f"{address} scrolls sideways")
    assert not faults, "\n".join(faults)
