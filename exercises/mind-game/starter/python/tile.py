class Tile:
    """A tile with an image on one side."""

    def __init__(self, word: str) -> None:
        """Makes a face-down tile whose image is word."""

    def get_image(self) -> str:
        """Returns the image, whichever way up the tile is."""
        raise NotImplementedError("get_image is not written yet")

    def is_face_up(self) -> bool:
        """Returns whether the tile is face up."""
        raise NotImplementedError("is_face_up is not written yet")

    def turn_face_up(self) -> None:
        """Leaves the tile face up."""
        raise NotImplementedError("turn_face_up is not written yet")

    def turn_face_down(self) -> None:
        """Leaves the tile face down."""
        raise NotImplementedError("turn_face_down is not written yet")

    def show_face(self) -> str:
        """Returns the image when the tile is face up, else the empty string."""
        raise NotImplementedError("show_face is not written yet")

    def __eq__(self, other: object) -> bool:
        """Returns whether other is a tile with the same image."""
        raise NotImplementedError("__eq__ is not written yet")
