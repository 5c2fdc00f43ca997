class ChessPiece:
    master_list = []

    def __init__(self, color):
        self.color = color
        self.master_list.append(self)

    def get_color(self):
        return self.color

    def get_row(self):
        raise NotImplementedError

    def get_col(self):
        raise NotImplementedError

    def is_valid_move(self, row, col):
        raise NotImplementedError

    @classmethod
    def is_occupied(cls, row, col):
        return {(p.get_row(), p.get_col()): p for p in cls.master_list}.get((row, col))
