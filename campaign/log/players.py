"""Keeps one thing true: a row's `player` is a player on the row's side."""

from django.db.models import F, Q

from campaign.log.change import Change
from campaign.models.log import subject_models
from campaign.rights import Role

RIGHTFUL = Q(player=None) | Q(player__active=True, player__role=Role.PLAYER, player__side=F("side"))


def release_strays(change: Change) -> None:
    """For after a change to members, and after an undo, which may bring back an old `player`.

    It goes past the recorder, so that no undo can hand the rows back.
    """
    for model in dict.fromkeys(subject_models().values()):
        if hasattr(model, "player"):
            rows = model._default_manager.filter(campaign=change.campaign)
            rows.exclude(RIGHTFUL).update(player=None)
