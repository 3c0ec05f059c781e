"""A GM at a real site, over HTTP."""

import datetime
import re

import requests

from tests.game import DESIGNS, PASSWORD, START
from tests.servers import PATIENCE

A_DAY_A_SECOND = 86_400


class Visitor:
    def __init__(self, site):
        self.site, self.cookies = site, {}

    def send(self, method, path, **options):
        """On a connection of its own, so that threads and restarts need no care."""
        with requests.Session() as session:
            session.trust_env = False
            session.cookies.update(self.cookies)
            headers = {"X-CSRFToken": self.cookies.get("csrftoken", "")}
            options |= {"headers": headers, "timeout": PATIENCE, "allow_redirects": False}
            response = session.request(method, self.site.url + path, **options)
        self.cookies |= response.cookies.get_dict()
        return response

    def page(self, path):
        response = self.send("GET", path)
        assert response.status_code == 200, (path, response.status_code)
        return response.text

    def submit(self, path, **fields):
        self.page(path)
        assert self.send("POST", path, data=fields).status_code == 302
        return self

    def become_owner(self, printed):
        path = re.search(rf"{self.site.url}(/welcome/\S+)", printed)[1]
        return self.submit(path, username="gm", password=PASSWORD)

    def log_in(self):
        return self.submit("/accounts/login/", login="gm", password=PASSWORD)

    def call(self, method, path, **body):
        response = self.send(method, f"/api/v1/{path}", json=body or None)
        assert response.ok, (path, response.status_code, response.text)
        return response.json()


class Campaign:
    """A new campaign with a mechanic and spares, through the API."""

    def __init__(self, gm):
        self.gm = gm
        new = {"name": "Rhand", "ruleset": "living_steel", "date": str(START), "starter": True}
        self.id = gm.call("POST", "campaigns/", **new)["id"]
        self.path = f"campaigns/{self.id}/"

    def get(self, path=""):
        return self.gm.call("GET", self.path + path)

    def post(self, path, **body):
        return self.gm.call("POST", self.path + path, **body)

    def every(self, path):
        page = self.get(f"{path}?page_size=500")
        rows = page["results"]
        while page["next"]:
            page = self.get(page["next"].partition(self.path)[2])
            rows += page["results"]
        return rows

    def add_trucks(self, how_many):
        design = self.post("designs/", **DESIGNS["living_steel"])["id"]
        self.post("vehicles/", name="Truck", design=design, how_many=how_many)
        return [truck["id"] for truck in self.every("vehicles/")]

    def hit(self, vehicle, **shot):
        """Returns the log entry's id."""
        return self.post(f"vehicles/{vehicle}/hits/", projectile="small_arms", **shot)["entry"]

    def advance(self, days):
        return self.post("advance/", days=days, from_date=self.get()["date"])

    def start_clock(self, days, pace=A_DAY_A_SECOND):
        self.post("clock/start/", days=days, pace=pace)

    @property
    def days_passed(self):
        return (datetime.date.fromisoformat(self.get()["date"]) - START).days

    def events(self):
        return [event for entry in reversed(self.every("log/")) for event in entry["events"]]

    def days_logged(self):
        advances = [event["words"] for event in self.events() if event["kind"] == "advanced"]
        return sum(int(words.split()[0]) for words in advances)
