import { Person } from './Person';

/** A person who plays solitaire and keeps score. */
export class Player extends Person {
  private static nextId = 1;

  private readonly id = Player.nextId++;

  constructor(
    name: string,
    age: number,
    private wins: number,
    private played: number,
  ) {
    super(name, age);
  }

  win(): void {
    this.wins++;
    this.played++;
  }

  lose(): void {
    this.played++;
  }

  getId(): number {
    return this.id;
  }

  getRanking(): number {
    if (this.played === 0) return 0;
    return this.played * (this.wins / this.played);
  }

  override toString(): string {
    return `${super.toString()} Id: ${this.id} Ranking: ${this.getRanking()}`;
  }
}
