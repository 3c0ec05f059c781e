"""News, against a stand-in for Discord on the loopback address. No test reaches Discord itself."""

import datetime
import json
import logging
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import urllib3.util.connection
from django.db import connection
from django.utils import timezone

from campaign.models import Entry
from combat.models import Battle
from motorpool.models import Webhook
from motorpool.news import delivery, digest, discord
from tests.game import Game
from tests.motorpool.sweeping import sweep

pytestmark = pytest.mark.django_db

TOKEN = "secret-token-of-the-webhook-wxyz"
SHOT = {"projectile": "lase", "pen": 12, "aim": "Suspension", "dice": {"damage": 3}}


class Channel(ThreadingHTTPServer):
    """Answers with each of `answers` in turn, and then as Discord does when all is well."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.address = f"{self.origin}/api/webhooks/1/{TOKEN}"
        self.requests, self.answers, self.meanwhile = [], [], lambda: None

    @property
    def messages(self):
        return [body["content"] for _, _, body in self.requests]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, body))
        self.server.meanwhile()
        status, headers, text = (self.server.answers or [(200, {}, "{}")]).pop(0)
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(text)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def channel(settings, monkeypatch):
    connect = urllib3.util.connection.create_connection

    def only_to_the_channel(address, *args, **options):
        if address != server.server_address:
            pytest.fail(f"A test tried to reach {address}.")
        return connect(address, *args, **options)

    monkeypatch.setattr(urllib3.util.connection, "create_connection", only_to_the_channel)
    with Channel() as server:
        settings.WEBHOOK_ORIGINS = [server.origin]
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def wait(monkeypatch):
    """Lets real time pass, and then sweeps."""
    moment = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: moment[0])
    monkeypatch.setattr(Entry._meta.get_field("at"), "_get_default", timezone.now)
    monkeypatch.setattr(Webhook._meta.get_field("held_until"), "_get_default", timezone.now)

    def wait(**span):
        moment[0] += datetime.timedelta(**span)
        sweep()

    return wait


@pytest.fixture
def truck(wait, game, channel):
    """Of a party whose webhook is set and has had its test."""
    truck = game.vehicle()
    connect(game, channel, game.party)
    return truck


def connect(game, channel, side):
    game.do(f"sides/{side.pk}/webhook/", address=channel.address)
    sweep()
    assert "This is a test" in channel.messages[-1]
    channel.requests.clear()


def test_new_webhook_gets_a_test_message_as_discord_wants_it(game, channel):
    game.do(f"sides/{game.party.pk}/webhook/", address=channel.address + "?thread_id=5")
    assert channel.requests == []
    assert "Sending a test" in game.page("news/")
    sweep()
    [(path, headers, body)] = channel.requests
    assert path == f"/api/webhooks/1/{TOKEN}?thread_id=5&wait=true"
    assert re.fullmatch(r"DiscordBot \(http\S+, [\d.]+\)", headers["User-Agent"])
    assert headers["Content-Type"] == "application/json"
    assert (body["allowed_mentions"], body["flags"]) == ({"parse": []}, 4)
    assert "Last delivered" in game.page("news/")

    game.do(f"sides/{game.party.pk}/webhook/test/")
    sweep()
    sweep()
    assert len(channel.requests) == 2


def test_digest_goes_once_after_two_quiet_minutes(game, truck, channel, wait, settings):
    game.damage(truck)
    wait(seconds=119)
    assert channel.messages == []
    wait(seconds=1)
    wait(hours=5)
    assert channel.messages == [
        "**Operation Seven Swords** · The party · 1 March 2349\n"
        "• Bessie loses Steering (Driver compartment).\n"
        "• Job opened on Bessie, Driver compartment: MIN, 4 hours.\n"
        f"<{settings.SITE_URL}{game.base}log/>"
    ]
    assert not delivery.due().exists() and not delivery.unnoticed().exists()


def test_what_the_gm_undoes_or_hides_in_time_is_never_sent(game, truck, channel, wait):
    game.damage(truck)
    wait(minutes=1)
    game.undo()
    game.damage(truck, "Suspension: Wheels")
    wait(minutes=1)
    game.do(f"log/{game.last_entry.pk}/hide/", hidden=True)
    wait(hours=1)
    assert channel.messages == []


def test_steady_stream_goes_every_ten_minutes_less_what_is_too_young(game, truck, channel, wait):
    for minute in range(21):
        game.person(f"Recruit {minute}")
        wait(minutes=1)
    told = [list(map(int, re.findall(r"Recruit (\d+)", text))) for text in channel.messages]
    assert told == [list(range(9)), list(range(9, 19))]


def test_battle_is_one_message_when_it_ends(game, truck, channel, wait):
    game.do("battles/new/", name="Ford", vehicles=[truck])
    for _ in range(10):
        game.hit(truck, **SHOT)
        wait(minutes=5)
    game.do(f"battles/{Battle.objects.get().pk}/end/")
    wait(minutes=2)
    [message] = channel.messages
    assert message.count("Bessie is hit") == 10
    assert "Ford is over" in message


def test_battle_left_open_does_not_silence_the_news(game, truck, channel, wait):
    game.do("battles/new/", name="Ford", vehicles=[truck])
    wait(minutes=60)
    assert "Ford begins" in channel.messages[0]


def test_days_in_which_nothing_happens_are_no_news(game, truck, channel, wait):
    game.advance(5)
    wait(hours=1)
    assert channel.messages == []


def test_long_advance_is_summarised_with_repairs_first(game, channel, wait):
    game.technician(repair_skill=6)
    for number in range(40):
        game.damage(game.vehicle(f"{'🚚' * 20} {number}"))
    connect(game, channel, game.party)
    events = game.advance(100).events.exclude(kind="advanced").count()
    wait(hours=1)
    wait(hours=1)
    [message] = channel.messages
    lines = [line for line in message.splitlines() if line.startswith("•")]
    assert 1800 < len(message.encode("utf-16-le")) // 2 <= 2000
    assert all(line.endswith("repaired.") for line in lines)
    assert f"And {events - len(lines)} more (repairs {events - len(lines)})" in message


def test_hidden_name_and_another_sides_reach_no_message(game, truck, channel, wait):
    game.technician(repair_skill=6)
    game.technician("MARKER technician", hidden=True)
    hidden = game.vehicle("MARKER truck", hidden=True)
    enemy = game.vehicle("MARKER enemy", side=game.opposition)
    game.person("MARKER driver", vehicle=truck, role="driver", hidden=True)
    game.edit(f"vehicles/{truck.pk}/edit/", gm_notes="MARKER")
    for vehicle in (hidden, enemy, truck):
        game.damage(vehicle, "Suspension: Wheels", "MAJ")
        game.hit(vehicle, projectile="lase", pen=9, aim="Driver compartment", firer=hidden)
    game.advance(30)
    hidden_late = game.vehicle("MARKER afterthought")
    game.edit(f"vehicles/{hidden_late.pk}/edit/", hidden=True)
    wait(minutes=2)
    [message] = channel.messages
    assert "Bessie" in message
    assert "MARKER" not in message


def test_each_side_gets_its_own_news(game, truck, channel, wait):
    connect(game, channel, game.opposition)
    game.damage(truck)
    game.vehicle("Raider", side=game.opposition)
    wait(minutes=2)
    seen = sorted(
        ("Bessie" in text, "Raider" in text, "Opposition" in text) for text in channel.messages
    )
    assert seen == [(False, True, True), (True, False, False)]


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("@everyone", "\\@\u200beveryone"),
        ("<@&12> <#3> <t:1:R>", "\\<\\@\u200b&12\\> \\<\\#3\\> \\<t\\:1\\:R\\>"),
        ("**a** _b_ ~~c~~ ||d|| `e` \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("[a](https://b.test)", "\\[a\\](https\\:\u200b//b.\u200btest)"),
        ("discord.gg/x :smile:x", "discord.\u200bgg/x \\:smile\\:x"),
        ("# Big\n> quote", "\\# Big \\> quote"),
        ("O'Neil's No. 2 (7.62, 1/6): ok", "O'Neil's No. 2 (7.62, 1/6): ok"),
    ],
)
def test_name_stays_text(game, truck, channel, wait, name, sent):
    game.person(name)
    game.settings(name=name)
    wait(minutes=2)
    assert channel.messages[0].startswith(f"**{sent}** · ")
    assert f"\n• {sent} joins the roster.\n" in channel.messages[0]


def test_longest_names_and_notes_still_fit(game, truck, channel, wait):
    game.settings(name="@" * 100)
    game.edit(f"sides/{game.party.pk}/edit/", name="@" * 100)
    game.do(f"vehicles/{game.vehicle('@' * 100).pk}/fate/", fate="wreck", note="@" * 300)
    wait(minutes=2)
    assert "•" in channel.messages[0]
    assert discord.length(channel.messages[0]) <= 2000


@pytest.mark.parametrize(
    "answer",
    [
        (429, {"Retry-After": 1337}, '{"retry_after": 1336.57, "global": false}'),
        (429, {"Retry-After": 1337}, "<html>Slow down</html>"),
    ],
)
def test_rate_limit_is_waited_out_even_by_a_test(game, truck, channel, wait, answer):
    channel.answers = [answer]
    game.damage(truck)
    wait(minutes=2)
    game.do(f"sides/{game.party.pk}/webhook/test/")
    wait(seconds=1336)
    assert len(channel.messages) == 1
    wait(seconds=1)
    wait()
    assert channel.messages[2] == channel.messages[0]


def test_spent_rate_limit_holds_the_next_message(game, truck, channel, wait):
    channel.answers = [(200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 4.5}, "{}")]
    for seconds, sent in ((0, 1), (4, 1), (1, 2)):
        game.do(f"sides/{game.party.pk}/webhook/test/")
        wait(seconds=seconds)
        assert len(channel.messages) == sent


@pytest.mark.parametrize("pause", ["nan", "-5", "1e999", "soon", ""])
def test_senseless_retry_time_is_survived(game, truck, channel, wait, pause):
    channel.answers = [(429, {"Retry-After": pause}, "")]
    game.damage(truck)
    wait(minutes=2)
    assert "limiting" in Webhook.objects.get().fault
    wait(days=1)
    assert len(channel.messages) == 2


@pytest.mark.parametrize("status", [401, 404])
def test_dead_webhook_is_never_tried_again_and_a_new_one_catches_up(
    game, truck, channel, wait, status
):
    channel.answers = [(status, {}, '{"message": "Unknown Webhook", "code": 10015}')]
    game.damage(truck)
    wait(minutes=2)
    game.vehicle("Second")
    wait(days=2)
    assert "no longer works" in game.refused(f"sides/{game.party.pk}/webhook/test/")["__all__"]
    assert len(channel.messages) == 1
    assert "may have been deleted" in game.page("")

    connect(game, channel, game.party)
    wait()
    assert re.search(r"Steering.*Second", channel.messages[0], re.DOTALL)


def test_failures_back_off_are_shown_to_the_gm_and_lose_nothing(game, truck, channel, wait):
    player = game.join()
    channel.answers = [(500, {}, "")] * 3
    game.damage(truck)
    tries = []
    for seconds in (120, 29, 1, 119, 1):
        assert "not being delivered" not in game.page("")
        game.advance(1)
        wait(seconds=seconds)
        tries.append(len(channel.messages))
    assert tries == [1, 1, 2, 2, 3]
    assert "News for The party is not being delivered" in game.page("")
    assert "status 500" in game.page("news/")
    assert "delivered" not in player.page("")

    wait(minutes=10)
    assert "Steering" in channel.messages[3]
    assert "not being delivered" not in game.page("")


def test_redirect_is_not_followed(game, truck, channel, wait):
    channel.answers = [(307, {"Location": f"{channel.origin}/elsewhere"}, "")]
    game.damage(truck)
    wait(minutes=2)
    assert len(channel.requests) == Webhook.objects.get().failures == 1


def test_silent_server_is_given_up_on(game, truck, channel, wait, monkeypatch):
    monkeypatch.setattr(discord, "TIMEOUT", 0.05)
    given_up = threading.Event()
    channel.meanwhile = given_up.wait
    game.damage(truck)
    wait(minutes=2)
    given_up.set()
    assert "no answer" in Webhook.objects.get().fault


def test_fault_of_ours_is_shown_and_backs_off_too(game, truck, channel, wait, monkeypatch):
    monkeypatch.setattr(digest, "message", lambda *_: 1 / 0)
    game.damage(truck)
    wait(minutes=2)
    assert delivery.FAULT in game.page("news/")
    assert not delivery.due().exists()


def test_claim_of_a_killed_worker_lapses(game, truck, channel, wait, monkeypatch):
    def killed(*args):
        raise SystemExit

    game.damage(truck)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(discord, "post", killed)
        wait(minutes=2)
    wait(minutes=1)
    assert channel.messages == []
    wait(minutes=1)
    assert len(channel.messages) == 1


@pytest.mark.django_db(transaction=True)
def test_while_one_worker_posts_another_sends_nothing_and_the_game_goes_on(wait, channel):
    game = Game()
    connect(game, channel, game.party)

    def meanwhile():
        channel.meanwhile = lambda: None
        game.vehicle("Second")
        sweep()
        delivery.deliver(Webhook.objects.get().pk)
        connection.close()

    channel.meanwhile = meanwhile
    game.vehicle("First")
    wait(minutes=2)
    wait(minutes=10)
    told = [re.findall("First|Second", text) for text in channel.messages]
    assert told == [["First"], ["Second"]]


def test_deleted_campaign_is_silent_until_it_is_back(game, truck, channel, wait):
    game.damage(truck)
    game.do("delete/", name=game.campaign.name)
    wait(days=1)
    assert channel.messages == []
    game.do("bring-back/")
    wait()
    assert "Steering" in channel.messages[0]


def test_removed_webhook_is_forgotten(game, truck, channel, wait):
    game.damage(truck)
    game.do(f"sides/{game.party.pk}/webhook/remove/")
    assert not delivery.unnoticed().exists()
    wait(hours=1)
    assert (channel.messages, Webhook.objects.count()) == ([], 0)
    assert "has no webhook" in game.refused(f"sides/{game.party.pk}/webhook/test/")["__all__"]


def test_address_is_never_shown_again_or_logged(game, channel, caplog):
    caplog.set_level(logging.DEBUG)
    channel.answers = [(500, {}, channel.address)]
    game.do(f"sides/{game.party.pk}/webhook/", address=channel.address)
    sweep()
    paths = ("", "news/", "log/", "archive/download/", f"sides/{game.party.pk}/webhook/")
    for text in (caplog.text, str(Entry.objects.values()), *map(game.page, paths)):
        assert TOKEN[:-4] not in text
    assert "/…wxyz" in game.page("news/")
    assert "cannot be undone" in game.refused(f"log/{game.last_entry.pk}/undo/")["__all__"]


def test_only_discords_addresses_and_the_operators_are_allowed(settings):
    """These are only matched as text."""
    settings.WEBHOOK_ORIGINS = ["https://chat.example"]
    hook = "/api/webhooks/1/a-B_c"
    good = ["https://discord.com", "https://ptb.discordapp.com", "https://chat.example"]
    bad = ["http://discord.com", "https://discord.com.example", "https://discord.com@b.example"]
    bad += ["https://discord.com:81", "https://chat.example.test", "https://chat.example@b.example"]
    assert [origin for origin in good + bad if discord.allowed(origin + hook)] == good
    for end in ("/../../users", "\n", "#x", "/slack", "é"):
        assert not discord.allowed(f"https://discord.com{hook}{end}")


def test_origin_that_the_operator_has_not_allowed_gets_nothing(
    game, truck, channel, wait, settings
):
    settings.WEBHOOK_ORIGINS = []
    errors = game.refused(f"sides/{game.opposition.pk}/webhook/", address=channel.address)
    assert "not a Discord webhook" in errors["address"]
    game.damage(truck)
    wait(minutes=2)
    assert (channel.messages, Webhook.objects.get().dead) == ([], True)


def test_only_gms_manage_news(game, truck, channel):
    side = f"sides/{game.party.pk}/webhook/"
    for seat, status in ((game.join(), 403), (game.outsider(), 404)):
        assert seat.get("news/").status_code == status
        for path in (side, side + "test/", side + "remove/"):
            assert seat.post(path, address=channel.address).status_code == status
    game.join("co", "gm").do(side + "test/")


def test_open_page_follows_a_delivery(game, channel, django_assert_max_num_queries):
    game.do(f"sides/{game.party.pk}/webhook/", address=channel.address)
    with django_assert_max_num_queries(5):
        seen = {"X-Seen": game.get("news/").context["stamp"]}
    assert game.client.get(game.base + "news/", headers=seen).status_code == 204
    delivery.deliver(Webhook.objects.get().pk)
    assert game.client.get(game.base + "news/", headers=seen).status_code == 200


SET_UP_A_SITE = """
import datetime
from campaign.log.change import changing
from campaign.models import User
from motorpool.actions import campaigns, news
from vehicles.actions.people import add_people
from vehicles.models import Person

gm = campaigns.create_campaign(User.objects.create(), "Real", "living_steel", datetime.date.today())
with changing(gm.campaign_id, gm.user) as change:
    news.set_webhook(change, gm.side, {address!r})
    change.entry.at -= datetime.timedelta(minutes=5)
    add_people(change, [Person(name="Ada", side=gm.side)])
"""


@pytest.mark.processes
def test_running_site_sends_the_test_and_then_the_digest(migrated_site, channel):
    migrated_site.env["MOTORPOOL_WEBHOOK_ORIGINS"] = channel.origin
    migrated_site.env["MOTORPOOL_LOG_LEVEL"] = "debug"
    migrated_site.python(SET_UP_A_SITE.format(address=channel.address))
    server = migrated_site.serve()
    server.wait_until(lambda: len(channel.messages) == 2)
    assert "This is a test" in channel.messages[0]
    assert "Ada joins the roster." in channel.messages[1]
    assert TOKEN not in server.output
