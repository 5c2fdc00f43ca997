class Counter:
    created = 0
    every_counter = []

    def __init__(self, start=0):
        if start < 0:
            raise Refusal("negative start")
        self.label = "plain"
        self.size = -1
        self.__count = start
        Counter.created += 1
        Counter.every_counter.append(self)

    @staticmethod
    def how_many(): return Counter.created
    def increment(self): self.__count += 1
    def get_count(self): return self.__count
    def get_label(self): return self.label
    def size(self): return self.__count
    def itself(self): return self
    def plus(self, other): return self.__count + other.__count
    def _secret_word(self): return "hush"

    def __str__(self): return f"Counter at {self.__count}"
    def __eq__(self, other): return isinstance(other, Counter) and other.__count == self.__count
    def __iter__(self): return iter(range(self.__count))


class StepCounter(Counter):
    def increment(self):
        super().increment()
        super().increment()


class Plain:
    pass


class Bag(list):
    def describe(self): return "a bag"


class Refusal(Exception):
    pass


class FirmRefusal(Refusal):
    pass
