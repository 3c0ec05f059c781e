import json

from django.test import Client

from campaign.models import Entry, Token


def new_token(user, **options):
    return Token.objects.create(user, expiry=None, name="tests", **options)[1]


class Caller:
    """A seat's user, with a token. Paths are the campaign's, unless they start with a slash."""

    def __init__(self, seat, **token):
        self.base = f"/api/v1{seat.base}"
        self.token = new_token(seat.user, **token)
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"})

    def url(self, path):
        return f"/api/v1{path}" if path.startswith("/") else self.base + path

    def send(self, method, path, body=None, key=None):
        text = body if isinstance(body, str | bytes) else json.dumps(body or {}, default=_plain)
        headers = {"Idempotency-Key": key} if key else {}
        return self.client.generic(
            method, self.url(path), text, "application/json", headers=headers
        )

    def get(self, path="", expect=200, **query):
        return _json(self.client.get(self.url(path), query), expect)

    def list(self, path, **query):
        return self.get(path, **query)["results"]

    def post(self, path, expect=200, /, **body):
        return _json(self.send("POST", path, body), expect)

    def create(self, path, /, **body):
        return self.post(path, 201, **body)

    def patch(self, path, expect=200, /, **body):
        return _json(self.send("PATCH", path, body), expect)

    def refused(self, path, expect=400, /, **body):
        """A POST that must record nothing."""
        entries = Entry.objects.count()
        answer = self.post(path, expect, **body)
        assert Entry.objects.count() == entries
        return answer


def _plain(value):
    return getattr(value, "pk", None) or str(value)


def _json(response, expect):
    assert response.status_code == expect, response.content
    return response.json()
