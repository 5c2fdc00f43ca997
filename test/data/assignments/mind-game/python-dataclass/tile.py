from dataclasses import dataclass, field


@dataclass
class Tile:
    image: str
    up: bool = field(default=False, compare=False)

    def get_image(self):
        return self.image

    def is_face_up(self):
        return self.up

    def turn_face_up(self):
        self.up = True

    def turn_face_down(self):
        self.up = False

    def show_face(self):
        return self.image * self.up
