"""Fixtures for real processes, and the rule that CI skips nothing."""

import os
import shutil

import pytest

from tests.servers import PostgreSQL, Redis, Site


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_skip_in_ci((yield))


def fail_skip_in_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[-1]}"
    return report


@pytest.fixture
def real_site(tmp_path):
    """An empty site on SQLite. `real_site.serve()` starts it at `real_site.url`."""
    with Site(tmp_path) as site:
        yield site


@pytest.fixture(scope="session")
def migrated_data(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("migrated")) as site:
        site.run("migrate").check_returncode()
    return site.data


@pytest.fixture
def migrated_site(real_site, migrated_data):
    """The same, but quicker to start."""
    shutil.copytree(migrated_data, real_site.data)
    return real_site


@pytest.fixture(scope="session")
def postgresql():
    if not PostgreSQL.program:
        pytest.skip("PostgreSQL is not installed.")
    with PostgreSQL() as server:
        yield server


@pytest.fixture
def redis():
    if not Redis.program:
        pytest.skip("Redis is not installed.")
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory, postgresql):
    url = postgresql.create_database()
    with Site(tmp_path_factory.mktemp("migrated"), DATABASE_URL=url) as site:
        site.run("migrate").check_returncode()
    return url


@pytest.fixture
def hosted_site(tmp_path, postgresql, migrated_database, redis):
    """A migrated site on PostgreSQL and Redis. Start its `gunicorn`, `worker` and `beat`."""
    database = postgresql.create_database(like=migrated_database)
    with Site(tmp_path, DATABASE_URL=database, REDIS_URL=redis.url) as site:
        site.env["MOTORPOOL_URL"] = site.url
        yield site
