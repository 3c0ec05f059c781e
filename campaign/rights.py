"""Who may do what: the one table that pages, the API and the admin all ask."""

from enum import Enum, auto

from django.db import models


class Role(models.TextChoices):
    OWNER = "owner", "Owner"
    GM = "gm", "Co-GM"
    PLAYER = "player", "Player"


class Right(Enum):
    VIEW = auto()  # see what is visible to them
    ANNOTATE = auto()  # rename a vehicle or person, and keep its notes
    WORKSHOP = auto()  # order, reorder, pin and hold
    RUN = auto()  # everything else in the game, and inviting players
    OWN = auto()  # appoint or remove GMs, hand the campaign on, delete it
    LEAVE = auto()


class Grant(Enum):
    ALWAYS = auto()
    IF_THEIRS = auto()
    IF_GM_ALLOWS = auto()
    NEVER = auto()


ALWAYS, IF_THEIRS, IF_GM_ALLOWS, NEVER = Grant

GRANTS: dict[Right, dict[str, Grant]] = {
    Right.VIEW: {Role.OWNER: ALWAYS, Role.GM: ALWAYS, Role.PLAYER: ALWAYS},
    Right.ANNOTATE: {Role.OWNER: ALWAYS, Role.GM: ALWAYS, Role.PLAYER: IF_THEIRS},
    Right.WORKSHOP: {Role.OWNER: ALWAYS, Role.GM: ALWAYS, Role.PLAYER: IF_GM_ALLOWS},
    Right.RUN: {Role.OWNER: ALWAYS, Role.GM: ALWAYS, Role.PLAYER: NEVER},
    Right.OWN: {Role.OWNER: ALWAYS, Role.GM: NEVER, Role.PLAYER: NEVER},
    Right.LEAVE: {Role.OWNER: NEVER, Role.GM: ALWAYS, Role.PLAYER: ALWAYS},
}

# What it takes to invite, appoint, change or remove a member of each role.
RIGHT_OVER: dict[str, Right] = {Role.OWNER: Right.OWN, Role.GM: Right.OWN, Role.PLAYER: Right.RUN}

WHY_NOT = {
    Right.OWN: "Only the campaign's owner can do that.",
    Right.LEAVE: "A campaign needs an owner. Hand it on to another member first.",
}
