from __future__ import annotations

from player import Player


class Club:
    """Players, in the order in which they joined."""

    def __init__(self) -> None:
        self._members: list[Player] = []

    def add_member(self, player: Player) -> None:
        self._members.append(player)

    def remove_member_by_id(self, player_id: int) -> bool:
        """Returns whether someone was removed."""
        for index, member in enumerate(self._members):
            if member.get_id() == player_id:
                del self._members[index]
                return True
        return False

    def get_highest_ranked_player(self) -> Player | None:
        """Returns the latest to join among equals, or None for an empty club."""
        best: Player | None = None
        for member in self._members:
            if best is None or member.get_ranking() >= best.get_ranking():
                best = member
        return best

    def print_members(self) -> None:
        for member in self._members:
            print(member)
