from random import choice


class FixdLenStringList(list):
    def __init__(self, size):
        self.size = size

    def get_string_length(self):
        return self.size

    def get_string(self, x):
        return self[x]

    def found(self, key):
        return self.count(key) > 0

    def add_string(self, entry):
        if len(entry) != self.size or entry in self:
            print("Cannot add", entry)
        else:
            self.append(entry)

    def remove_random_string(self):
        entry = choice(self)
        self.remove(entry)
        return entry


demo = FixdLenStringList(3)
demo.add_string(input("A word: "))
print(demo)
