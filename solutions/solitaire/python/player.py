from person import Person


class Player(Person):
    """A person who plays solitaire and keeps score."""

    _next_id = 1

    def __init__(self, name: str, age: int, wins: int, played: int) -> None:
        super().__init__(name, age)
        self._id = Player._next_id
        Player._next_id += 1
        self._wins = wins
        self._played = played

    def win(self) -> None:
        self._wins += 1
        self._played += 1

    def lose(self) -> None:
        self._played += 1

    def get_id(self) -> int:
        return self._id

    def get_ranking(self) -> int:
        if self._played == 0:
            return 0
        return self._played * (self._wins // self._played)

    def __str__(self) -> str:
        return f"{super().__str__()} Id: {self._id} Ranking: {self.get_ranking()}"
