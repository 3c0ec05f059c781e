from collections.abc import Sequence
from typing import TypedDict

from campaign.api.resources import Resource
from campaign.models import Member, Side
from campaign.rights import Role


class SideShape(TypedDict):
    id: int
    name: str
    opposition: bool


class Sides(Resource):
    """The sides. A player sees only their own."""

    model, route, shape = Side, "sides", SideShape

    def show(self, rows: Sequence[Side]) -> list[SideShape]:
        return [{"id": side.pk, "name": side.name, "opposition": side.opposition} for side in rows]


class MemberShape(TypedDict):
    id: int
    name: str
    role: Role
    side: int | None


class Members(Resource):
    """The GMs and players."""

    model, route, shape = Member, "members", MemberShape

    def show(self, rows: Sequence[Member]) -> list[MemberShape]:
        sides = self.seen(Side, (row.side_id for row in rows))
        return [
            {"id": row.pk, "name": str(row), "role": Role(row.role), "side": sides.get(row.side_id)}
            for row in rows
        ]
