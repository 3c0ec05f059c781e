from django.db import models
from knox.models import AuthToken


class Token(AuthToken):
    """A user's key to the API. Knox keeps its hash, and its first few characters."""

    name = models.CharField(max_length=100)
    read_only = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
