import sys
from pathlib import Path


class Tally:
    def __init__(self):
        self.count = 0

    def add(self, n):
        if n < 0:
            raise ValueError("negative")
        self.count += n
        return self.count

    def total(self):
        return self.count

    @staticmethod
    def mean(a, b):
        return (a + b) // 2

    @staticmethod
    def order(numbers):
        numbers.sort()


if __name__ == "__main__":
    print("Numbers?")
    tally = Tally()
    for word in input().split():
        tally.add(int(word))
    print("Sum:", tally.total())
    if len(sys.argv) > 1:
        Path(sys.argv[1]).write_text(Path("label.txt").read_text() + str(tally.total()))
