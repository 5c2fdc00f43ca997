from person import Person


# TODO: make Player a kind of Person.
class Player:
    """A person who plays solitaire and keeps score."""

    def __init__(self, name: str, age: int, wins: int, played: int) -> None:
        # TODO: pass on the name and age, keep the score, and take the next id.
        pass

    def win(self) -> None:
        raise NotImplementedError("Write win")

    def lose(self) -> None:
        raise NotImplementedError("Write lose")

    def get_id(self) -> int:
        raise NotImplementedError("Write get_id")

    def get_ranking(self) -> int:
        raise NotImplementedError("Write get_ranking")

    def __str__(self) -> str:
        raise NotImplementedError("Write __str__")
