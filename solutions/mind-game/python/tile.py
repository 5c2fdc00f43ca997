class Tile:
    """A tile with an image on one side. It starts face down."""

    def __init__(self, word: str) -> None:
        self._image = word
        self._face_up = False

    def get_image(self) -> str:
        return self._image

    def is_face_up(self) -> bool:
        return self._face_up

    def turn_face_up(self) -> None:
        self._face_up = True

    def turn_face_down(self) -> None:
        self._face_up = False

    def show_face(self) -> str:
        """What a player sees: the image, or nothing when the tile is face down."""
        return self._image if self._face_up else ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tile) and self._image == other._image

    def __hash__(self) -> int:
        return hash(self._image)
