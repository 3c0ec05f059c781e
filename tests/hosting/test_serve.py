import signal
import socket
import stat

import pytest

from tests.servers import refusal, wait_for

pytestmark = pytest.mark.processes


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=lambda how: how.name)
def test_serve_starts_from_nothing_sweeps_and_stops_cleanly(real_site, how):
    server = real_site.serve()
    assert server.output.startswith(f"Motorpool is running at {real_site.url}\n")
    wait_for(lambda: real_site.health()["sweep"] == "ok")
    greeting = server.output
    assert server.stop(how) == 0
    assert server.output == greeting
    assert not (real_site.data / "backups").exists()


def test_secret_key_is_private_and_made_once_however_many_start_together(real_site):
    code = "from django.conf import settings; print(settings.SECRET_KEY)"
    starters = [real_site.start("motorpool", "shell", "-v0", "-c", code) for _ in range(4)]
    wait_for(lambda: not any(starter.running for starter in starters))
    key = real_site.data / "secret-key"
    assert {starter.output.strip() for starter in starters} == {key.read_text()}
    assert len(key.read_text()) >= 50
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


def test_commands_beside_serve_build_links_to_it_and_a_second_serve_is_refused(real_site):
    real_site.serve()
    assert real_site.url in refusal(real_site.run("serve", "--port", 0))
    code = "from django.conf import settings; print(settings.SITE_URL, settings.DEBUG)"
    assert real_site.python(code) == f"{real_site.url} False"


def test_port_in_use_gets_one_line(real_site):
    with socket.create_server(("127.0.0.1", real_site.port)):
        line = refusal(real_site.run("serve", "--port", real_site.port))
    assert line == f"Port {real_site.port} is in use. Choose another with --port."


@pytest.mark.parametrize("command", ["serve", "migrate"])
def test_unwritable_data_folder_gets_one_line(real_site, command):
    real_site.data.write_text("a file, which not even root can use as a folder")
    line = refusal(real_site.run(command))
    assert line.startswith(f"Cannot write to the data folder {real_site.data}")


def test_damaged_database_gets_one_line(real_site):
    real_site.data.mkdir()
    (real_site.data / "motorpool.sqlite3").write_text("not a database " * 100)
    assert "file is not a database" in refusal(real_site.run("serve", "--port", 0))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MOTORPOOL_URL", "motorpool.example.org"),
        ("MOTORPOOL_URL", "https://example.org/motorpool"),
        ("MOTORPOOL_TIME_ZONE", "Rhand/Capital"),
        ("MOTORPOOL_PROXIES", "yes"),
        ("MOTORPOOL_LOG_LEVEL", "loud"),
        ("DATABASE_URL", "mysql://localhost/motorpool"),
        ("REDIS_URL", "localhost"),
        ("EMAIL_URL", "localhost"),
    ],
)
def test_bad_variable_gets_one_line_that_names_it(real_site, name, value):
    real_site.env[name] = value
    assert refusal(real_site.run("check")).startswith(f"{name} must")


def test_help_lists_our_commands_and_not_djangos(real_site):
    listed = [line.split()[0] for line in real_site.run("--help").stdout.splitlines() if line]
    assert {"serve", "backup", "restore"} <= set(listed)
    assert "makemessages" not in listed


def test_https_address_passes_the_deployment_checks(real_site):
    real_site.env["MOTORPOOL_URL"] = "https://motorpool.example.org"
    done = real_site.run("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr


def test_behind_a_proxy_only_https_is_served(real_site):
    real_site.env["MOTORPOOL_URL"] = "https://motorpool.example.org"
    real_site.serve()
    plain = real_site.request("GET", "/admin/login/")
    assert plain.headers["Location"] == "https://motorpool.example.org/admin/login/"
    forwarded = {
        "Host": "motorpool.example.org",
        "X-Forwarded-Proto": "https",
        "X-Forwarded-For": "127.0.0.1",
    }
    secure = real_site.request("GET", "/accounts/login/", headers=forwarded)
    assert "Secure" in secure.headers["Set-Cookie"]
    assert "max-age" in secure.headers["Strict-Transport-Security"]
    assert real_site.health()["database"] == "ok"
