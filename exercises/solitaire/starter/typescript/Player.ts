import { Person } from './Person';

/** A person who plays solitaire and keeps score. */
// TODO: make Player a kind of Person.
export class Player {
  constructor(name: string, age: number, wins: number, played: number) {
    // TODO: pass on the name and age, keep the score, and take the next id.
  }

  win(): void {
    throw new Error('Write win');
  }

  lose(): void {
    throw new Error('Write lose');
  }

  getId(): number {
    throw new Error('Write getId');
  }

  getRanking(): number {
    throw new Error('Write getRanking');
  }

  toString(): string {
    throw new Error('Write toString');
  }
}
