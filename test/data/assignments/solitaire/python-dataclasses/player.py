import itertools

import person

_ids = itertools.count(1)


class Player(person.Person):
    def __init__(self, name, age, wins=0, played=0):
        person.Person.__init__(self, name, age)
        self.id, self.wins, self.played = next(_ids), wins, played

    def win(self):
        self.wins, self.played = self.wins + 1, self.played + 1

    def lose(self):
        self.played += 1

    def get_id(self):
        return self.id

    def get_ranking(self):
        return self.played and self.played * int(self.wins / self.played)

    def __str__(self):
        return "{} Id: {} Ranking: {}".format(super().__str__(), self.id, self.get_ranking())
