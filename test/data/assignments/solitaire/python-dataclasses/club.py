from player import *


class Club:
    def __init__(self):
        self.members = {}

    def add_member(self, player):
        self.members[player.id] = player

    def remove_member_by_id(self, id):
        return self.members.pop(id, None) is not None

    def get_highest_ranked_player(self):
        return max(reversed(self.members.values()), key=Player.get_ranking, default=None)

    def print_members(self):
        print("\n".join(map(str, self.members.values())))

    def __len__(self):
        return len(self.members)

    def __iter__(self):
        return iter(self.members.values())


demo = Club()
if __name__ == "__main__":
    demo.add_member(Player("Demo", 1, 2, 3))
demo.print_members()
