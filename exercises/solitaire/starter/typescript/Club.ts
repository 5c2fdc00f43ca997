import { Player } from './Player';

/** Players, in the order in which they joined. */
export class Club {
  constructor() {
    // TODO: start with no members.
  }

  addMember(player: Player): void {
    throw new Error('Write addMember');
  }

  removeMemberById(id: number): boolean {
    throw new Error('Write removeMemberById');
  }

  getHighestRankedPlayer(): Player | null {
    throw new Error('Write getHighestRankedPlayer');
  }

  printMembers(): void {
    throw new Error('Write printMembers');
  }
}
