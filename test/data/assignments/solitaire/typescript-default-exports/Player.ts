import Human from './Person.js';

let made = 0;

abstract class Competitor extends Human {
  protected score = { wins: 0, played: 0 };
  win() {
    this.score.wins++;
    this.lose();
  }
  lose() {
    this.score.played++;
  }
}

export default class Player extends Competitor {
  readonly id = ++made;

  constructor(name: string, age: number, wins = 0, played = 0) {
    super(name, age);
    this.score = { wins, played };
  }

  getId() {
    return this.id;
  }

  getRanking() {
    const { wins, played } = this.score;
    return played * ((wins / played) | 0);
  }

  toString() {
    return super.toString() + ' Id: ' + this.id + ' Ranking: ' + this.getRanking();
  }
}
