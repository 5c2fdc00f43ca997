"""Shows two clubs that have a member in common."""

from club import Club
from player import Player


def club_of(*players: Player) -> Club:
    club = Club()
    for player in players:
        club.add_member(player)
    return club


def list_clubs(*clubs: Club) -> None:
    for number, club in enumerate(clubs, start=1):
        print(f"Club {number}")
        club.print_members()


def main() -> None:
    sally = Player("Sally Smith", 18, 0, 0)
    jane = Player("Jane Austen", 23, 7, 3)
    spiro = Player("Spiro Agnew", 76, 9, 8)
    jenny = Player("Jenny Lee", 33, 10, 8)
    yasi = Player("Yasi Jones", 53, 3, 2)
    first = club_of(sally, jane, yasi)
    second = club_of(sally, spiro, jenny)
    list_clubs(first, second)

    sally.win()
    jane.lose()
    spiro.win()
    spiro.win()
    jenny.lose()
    yasi.win()
    yasi.win()
    list_clubs(first, second)

    # The sample output spells booleans in lower case.
    print(str(first.remove_member_by_id(1)).lower())
    print(str(second.remove_member_by_id(2)).lower())
    list_clubs(first, second)

    print("Highest Ranked Players")
    print(first.get_highest_ranked_player())
    print(second.get_highest_ranked_player())


if __name__ == "__main__":
    main()
