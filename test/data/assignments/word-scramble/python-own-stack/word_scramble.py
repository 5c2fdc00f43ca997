class Stack:
    def __init__(self):
        self.top = None

    def put(self, item):
        self.top = (item, self.top)

    def take(self):
        item, self.top = self.top
        return item


def encode(message):
    parts = Stack()
    for symbol in message.replace("1", ""):
        if symbol == "2":
            right, vowel, left = parts.take(), parts.take(), parts.take()
            symbol = f"{left}{right}{vowel}"
        parts.put(symbol)
    return parts.take()
