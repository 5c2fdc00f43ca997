import type { Player } from './Player';

/** Players, in the order in which they joined. */
export class Club {
  private readonly members: Player[] = [];

  addMember(player: Player): void {
    this.members.push(player);
  }

  /** Returns whether someone was removed. */
  removeMemberById(id: number): boolean {
    const index = this.members.findIndex((member) => member.getId() === id);
    if (index === -1) return false;
    this.members.splice(index, 1);
    return true;
  }

  /** Returns the latest to join among equals, or null for an empty club. */
  getHighestRankedPlayer(): Player | null {
    let best: Player | null = null;
    for (const member of this.members) {
      if (best === null || member.getRanking() >= best.getRanking()) best = member;
    }
    return best;
  }

  printMembers(): void {
    for (const member of this.members) console.log(member.toString());
  }
}
