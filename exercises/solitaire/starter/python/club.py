from __future__ import annotations

from player import Player


class Club:
    """Players, in the order in which they joined."""

    def __init__(self) -> None:
        # TODO: start with no members.
        pass

    def add_member(self, player: Player) -> None:
        raise NotImplementedError("Write add_member")

    def remove_member_by_id(self, player_id: int) -> bool:
        raise NotImplementedError("Write remove_member_by_id")

    def get_highest_ranked_player(self) -> Player | None:
        raise NotImplementedError("Write get_highest_ranked_player")

    def print_members(self) -> None:
        raise NotImplementedError("Write print_members")
