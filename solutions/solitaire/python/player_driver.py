"""Shows Player at work."""

from player import Player


def main() -> None:
    sally = Player("Sally Smith", 18, 0, 0)
    jane = Player("Jane Austen", 23, 7, 3)
    spiro = Player("Spiro Agnew", 76, 9, 8)
    print(sally, jane, spiro, sep="\n")

    sally.set_name("Sarah Smith")
    spiro.set_age(77)
    sally.win()
    jane.lose()
    sally.lose()
    spiro.win()
    print(sally, jane, spiro, sep="\n")
    print(sally.get_age(), jane.get_name(), spiro.get_age(), sep="\n")
    print(spiro.get_ranking(), sally.get_ranking(), jane.get_id(), sep="\n")


if __name__ == "__main__":
    main()
