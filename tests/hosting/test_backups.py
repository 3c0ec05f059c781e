import signal
import sqlite3
import stat
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.servers import refusal

pytestmark = pytest.mark.processes


def add_user(site, name):
    site.python(f"from campaign.models import User; User.objects.create(username={name!r})")


def users(site):
    with closing(sqlite3.connect(site.data / "motorpool.sqlite3")) as db:
        return {name for (name,) in db.execute("SELECT username FROM campaign_user")}


@pytest.fixture
def backup(migrated_site):
    """A backup that holds the user ada."""
    add_user(migrated_site, "ada")
    migrated_site.run("backup", "saved.zip").check_returncode()
    return migrated_site.folder / "saved.zip"


def test_backup_of_a_running_site_is_restored_once_it_stops_and_nothing_is_lost(migrated_site):
    site = migrated_site
    server = site.serve()
    add_user(site, "ada")
    site.run("backup").check_returncode()
    (saved,) = (site.data / "backups").iterdir()
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    add_user(site, "bea")
    assert "Stop it first" in refusal(site.run("restore", saved))

    # Killed, it leaves bea in the write-ahead log alone.
    server.stop(signal.SIGKILL)
    site.run("restore", saved).check_returncode()
    assert users(site) == {"ada"}

    (displaced,) = (site.data / "backups").glob("before-restore-*")
    site.run("restore", displaced).check_returncode()
    assert users(site) == {"ada", "bea"}


def test_backup_moves_a_site_to_an_empty_machine_with_its_key(migrated_site, backup):
    site = migrated_site
    old = site.data.rename(site.folder / "old")
    site.run("restore", backup).check_returncode()
    assert users(site) == {"ada"}
    assert (site.data / "secret-key").read_text() == (old / "secret-key").read_text()


def test_restore_replaces_a_database_too_damaged_to_open_and_keeps_it(migrated_site, backup):
    site = migrated_site
    (site.data / "motorpool.sqlite3").write_text("scribble" * 100)
    assert "Cannot back up" in refusal(site.run("backup"))
    site.run("restore", backup).check_returncode()
    assert users(site) == {"ada"}
    (displaced,) = (site.data / "backups").iterdir()
    with ZipFile(displaced) as kept:
        assert kept.read("motorpool.sqlite3") == b"scribble" * 100


def test_restore_of_anything_but_a_sound_backup_changes_nothing(migrated_site, backup):
    site = migrated_site
    add_user(site, "bea")
    (site.folder / "cut-short.zip").write_bytes(backup.read_bytes()[:-500])
    with ZipFile(site.folder / "other.zip", "w") as other:
        other.writestr("notes.txt", "hello")
    with ZipFile(backup) as sound, ZipFile(site.folder / "damaged.zip", "w") as damaged:
        damaged.writestr("motorpool.sqlite3", sound.read("motorpool.sqlite3")[:-20_000])
    for name in ("missing.zip", "cut-short.zip", "other.zip", "damaged.zip"):
        assert name in refusal(site.run("restore", name))
    assert users(site) == {"ada", "bea"}


def test_backup_never_overwrites(migrated_site, backup):
    before = backup.read_bytes()
    assert "already exists" in refusal(migrated_site.run("backup", backup))
    assert backup.read_bytes() == before


def test_backup_of_no_site_is_refused(real_site):
    assert "There is no site" in refusal(real_site.run("backup"))


def test_backup_on_postgresql_points_to_its_own_tools(real_site, postgresql):
    real_site.env["DATABASE_URL"] = postgresql.create_database()
    assert "pg_dump" in refusal(real_site.run("backup"))


def test_serve_backs_up_before_it_migrates(migrated_site):
    site = migrated_site
    site.run("migrate", "sessions", "zero").check_returncode()
    server = site.serve()
    (saved,) = (site.data / "backups").glob("before-upgrade-*")
    assert str(saved) in server.output
    assert "[X]" in site.run("showmigrations", "sessions").stdout
    server.stop()
    site.run("restore", saved).check_returncode()
    assert "[ ]" in site.run("showmigrations", "sessions").stdout
