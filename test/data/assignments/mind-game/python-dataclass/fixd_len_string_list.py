import secrets


class FixdLenStringList:
    def __init__(self, length):
        self.length, self.items = length, []

    def __len__(self):
        return len(self.items)

    def get_string_length(self):
        return self.length

    def get_string(self, x):
        return self.items[x]

    def found(self, key):
        return key in self.items

    def add_string(self, entry):
        if len(entry) == self.length and entry not in self.items:
            self.items.append(entry)

    def remove_random_string(self):
        return self.items.pop(secrets.randbelow(len(self)))
