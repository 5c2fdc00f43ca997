import Player from './Player.ts';

export default class Club {
  private members = new Map<number, Player>();

  addMember(player: Player) {
    this.members.set(player.id, player);
    return this;
  }

  removeMemberById(id: number) {
    return this.members.delete(id);
  }

  getHighestRankedPlayer() {
    return [...this.members.values()].sort((a, b) => a.getRanking() - b.getRanking()).pop();
  }

  printMembers() {
    if (this.members.size === 0) console.log('(no members)');
    this.members.forEach((member) => process.stdout.write(member + '\n'));
  }
}

const demo = new Club();
if (require.main === module) demo.addMember(new Player('Demo', 1, 2, 3));
demo.printMembers();
