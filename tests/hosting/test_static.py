import gzip

import pytest
from django.templatetags.static import static

from motorpool.hosting.static import fingerprint

GZIP = {"Accept-Encoding": "gzip"}
CSS = "p { color: olive }\n" * 100

# Closing a streamed response ends the request, which looks at the database connection.
pytestmark = pytest.mark.django_db


@pytest.fixture
def stylesheet(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    path = tmp_path / "sample.css"
    path.write_text(CSS)
    fingerprint.cache_clear()
    return path


def test_file_is_compressed_and_kept_for_good(client, stylesheet):
    response = client.get(static("sample.css"), headers=GZIP)
    assert gzip.decompress(response.getvalue()).decode() == CSS
    assert "immutable" in response["Cache-Control"]


def test_upgrade_changes_the_address_and_the_old_one_is_not_kept(client, stylesheet):
    old = static("sample.css")
    stylesheet.write_text("p { color: red }")
    fingerprint.cache_clear()  # as a restart does
    assert static("sample.css") != old
    response = client.get(old)
    assert response.getvalue() == b"p { color: red }"
    assert response["Cache-Control"] == "max-age=0, public"


def test_file_without_a_fingerprint_is_checked_but_not_sent_again(client, stylesheet):
    first = client.get("/static/sample.css", headers=GZIP)
    first.getvalue()
    again = client.get("/static/sample.css", headers=GZIP | {"If-None-Match": first["ETag"]})
    assert (again.status_code, again.getvalue()) == (304, b"")
