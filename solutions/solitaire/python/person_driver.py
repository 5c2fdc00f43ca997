"""Shows Person at work."""

from person import Person


def main() -> None:
    sally = Person()
    jane = Person("Jane Austen", 23)
    spiro = Person("Spiro Agnew", 76)
    print(sally, jane, spiro, sep="\n")

    sally.set_name("Sally Smith")
    sally.set_age(18)
    spiro.set_age(77)
    print(sally, jane, spiro, sep="\n")
    print(sally.get_age(), jane.get_name(), spiro.get_age(), sep="\n")


if __name__ == "__main__":
    main()
