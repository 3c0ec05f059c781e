import pytest

from motorpool.hosting.guards import MB


def post(client, path, megabytes):
    """Announces a size and sends nothing: a refusal must not wait for the body."""
    return client.generic("POST", path, CONTENT_LENGTH=str(megabytes * MB))


@pytest.mark.parametrize(
    ("path", "megabytes", "limit"),
    [("/accounts/login/", 21, 20), ("/campaigns/restore/", 102, 100)],
)
def test_page_refuses_a_body_past_its_limit(client, path, megabytes, limit):
    response = post(client, path, megabytes)
    assert response.status_code == 413
    assert f"{limit} MB" in response.text


def test_api_refuses_in_json(client):
    assert "20 MB" in post(client, "/api/v1/campaigns/", 21).json()["detail"]


@pytest.mark.django_db
def test_largest_archive_gets_as_far_as_asking_who_sent_it(client):
    assert post(client, "/api/v1/campaigns/restore/", 100).status_code in (401, 403, 404)


def test_unknown_host_is_told_what_to_set(client):
    response = client.get("/health/", headers={"Host": "elsewhere.example.org"})
    assert response.status_code == 400
    assert "MOTORPOOL_URL" in response.text
