// The rubric of solitaire: one test for each part, named by its case and its title.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { format } from 'node:util';
import { Club } from './Club';
import { Person } from './Person';
import { Player } from './Player';

// The cheapest stand-in for fresh state.
const COUNTERS = { ...Player };
beforeEach(() => Object.assign(Player, COUNTERS));

const data = (name: string) => readFileSync(name, 'utf8');
const stepsIn = (name: string) =>
  data(name)
    .trim()
    .split('\n')
    .map((line) => line.split(' '));
const lines = (...values: unknown[]) => values.map((value) => `${value}\n`).join('');
const ranked = (name: string, ranking: number) =>
  new Player(name, 30, ranking, Math.max(ranking, 1));

function assertAnySpacing(actual: string, expected: string) {
  assert.equal(actual.replace(/\s/g, ''), expected.replace(/\s/g, ''));
}

function assertPerson(person: Person, name: string, age: number) {
  assert.equal(person.getName(), name);
  assert.equal(person.getAge(), age);
}

function assertRanking(player: Player, wins: number, played: number) {
  assert.equal(player.getRanking(), played === 0 ? 0 : played * Math.floor(wins / played));
}

function clubOf(...players: Player[]) {
  const club = new Club();
  for (const player of players) club.addMember(player);
  return club;
}

function printed(club: Club) {
  const { log } = console;
  let text = '';
  console.log = (...values) => (text += `${format(...values)}\n`);
  try {
    club.printMembers();
  } finally {
    console.log = log;
  }
  return text;
}

function assertMembers(club: Club, ...members: Player[]) {
  assertAnySpacing(printed(club), lines(...members));
}

function assertBest(club: Club, best: Player | null) {
  assert.equal(club.getHighestRankedPlayer() ?? null, best);
}

function assertRemoval(club: Club, id: number, isMember: boolean) {
  assert.equal(club.removeMemberById(id), isMember);
}

describe('PersonDriver', () => {
  it('prints the sample output', () => {
    const sally = new Person();
    const jane = new Person('Jane Austen', 23);
    const spiro = new Person('Spiro Agnew', 76);
    let output = lines(sally, jane, spiro);
    sally.setName('Sally Smith');
    sally.setAge(18);
    spiro.setAge(77);
    output += lines(sally, jane, spiro, sally.getAge(), jane.getName(), spiro.getAge());
    assertAnySpacing(output.replace(/^(.*)\b0\n/, '$1-1\n'), data('person-driver.out'));
  });
});

describe('Person', () => {
  it('has a default name and age', () => {
    const person = new Person();
    assert.equal(person.getName(), 'anon');
    assert([0, -1].includes(person.getAge()));
  });

  it('keeps the name and age that it is given', () => {
    assertPerson(new Person('Ann', 36), 'Ann', 36);
  });

  it('changes its name, then its age', () => {
    const person = new Person('Ann', 36);
    person.setName('Bea');
    assertPerson(person, 'Bea', 36);
    person.setAge(37);
    assertPerson(person, 'Bea', 37);
  });

  it('describes itself, space for space', () => {
    assert.equal(String(new Person('Ann', 36)), 'Person: Ann is age: 36');
  });
});

describe('Other people', () => {
  it('keeps each person apart, whatever the name and age', () => {
    const details: [name: string, age: number][] = [
      ['X', 0],
      ["Zoë d'Example-Sample the 3rd, of Somewhere Far Away", 104],
      ['lower UPPER', 7],
    ];
    const people = details.map(([name, age]) => new Person(name, age));
    const assertAll = () =>
      details.forEach(([name, age], index) => {
        assertPerson(people[index], name, age);
        assertAnySpacing(String(people[index]), `Person: ${name} is age: ${age}`);
      });
    assertAll();
    details.push(...details.splice(0, 1));
    details.forEach(([name, age], index) => {
      people[index].setAge(age);
      people[index].setName(name);
    });
    assertAll();
  });

  it('gives every default person the same start', () => {
    const first = new Person();
    const defaultAge = first.getAge();
    first.setName('Ann');
    first.setAge(defaultAge + 40);
    assertPerson(new Person(), 'anon', defaultAge);
    assertPerson(first, 'Ann', defaultAge + 40);
  });
});

describe('PlayerDriver', () => {
  it('prints the sample output', () => {
    const sally = new Player('Sally Smith', 18, 0, 0);
    const jane = new Player('Jane Austen', 23, 7, 3);
    const spiro = new Player('Spiro Agnew', 76, 9, 8);
    let output = lines(sally, jane, spiro);
    sally.setName('Sarah Smith');
    spiro.setAge(77);
    sally.win();
    jane.lose();
    sally.lose();
    spiro.win();
    output += lines(sally, jane, spiro, sally.getAge(), jane.getName(), spiro.getAge());
    output += lines(spiro.getRanking(), sally.getRanking(), jane.getId());
    assertAnySpacing(output, data('player-driver.out'));
  });
});

describe('A player is a person', () => {
  it('extends Person', () => {
    assert(new Player('Ann', 36, 4, 2) instanceof Person);
  });

  it('has a name and an age that can change', () => {
    const player = new Player('Ann', 36, 4, 2);
    assertPerson(player, 'Ann', 36);
    player.setName('Bea');
    player.setAge(37);
    assertPerson(player, 'Bea', 37);
  });
});

describe('Ids', () => {
  it('count from 1 in order of creation', () => {
    const players = ['Cal', 'Ann', 'Ann'].map((name) => new Player(name, 30, 4, 2));
    players.forEach((player, index) => assert.equal(player.getId(), index + 1));
  });

  it('are taken only by new players, and never change', () => {
    const first = new Player('Ann', 36, 4, 2);
    const id = first.getId();
    new Person();
    new Person('Bea', 37);
    first.win();
    first.lose();
    assert.equal(new Player('Cal', 38, 4, 2).getId(), id + 1);
    assert.equal(first.getId(), id);
  });
});

describe('Ranking', () => {
  const ranks = (title: string, ...scores: [wins: number, played: number][]) =>
    it(title, () => {
      for (const score of scores) assertRanking(new Player('Ann', 36, ...score), ...score);
    });

  ranks('equals the wins when the division is exact', [5, 5], [12, 4], [1, 1], [0, 3]);
  ranks('drops the remainder before multiplying', [7, 3], [11, 4], [2, 3], [1999, 1000]);
  ranks('is 0 when nothing was played', [0, 0], [3, 0]);
});

describe('Winning and losing', () => {
  it('counts a win as a win and a game', () => {
    const player = new Player('Ann', 36, 7, 3);
    player.win();
    assertRanking(player, 8, 4);
    const beginner = new Player('Bea', 37, 0, 0);
    beginner.win();
    beginner.win();
    assertRanking(beginner, 2, 2);
  });

  it('counts a loss as a game alone', () => {
    const player = new Player('Ann', 36, 20, 3);
    player.lose();
    assertRanking(player, 20, 4);
    player.lose();
    assertRanking(player, 20, 5);
  });
});

describe("A player's text", () => {
  it("is the person's text, the id and the ranking, as they are now", () => {
    const assertTextOf = (player: Player) => {
      const person = new Person(player.getName(), player.getAge());
      const wanted = `${person} Id: ${player.getId()} Ranking: ${player.getRanking()}`;
      assert.equal(String(player), wanted);
    };
    const first = new Player('Ann', 36, 1200, 2);
    assertTextOf(new Player('Bea', 37, 7, 3));
    assertTextOf(first);
    first.setName('Cal');
    first.setAge(38);
    first.win();
    assertTextOf(first);
  });
});

describe('A season of games', () => {
  it('keeps every ranking up to date', () => {
    const wins = [0, 9, 37, 123_456_789];
    const played = [0, 0, 5, 54_321];
    const players = wins.map((won, index) => new Player('Ann', 36, won, played[index]));
    for (const [action, index] of stepsIn('season.txt')) {
      players[index][action]();
      wins[index] += Number(action === 'win');
      assertRanking(players[index], wins[index], ++played[index]);
    }
  });

  it('remembers games lost before any win', () => {
    const player = new Player('Ann', 36, 0, 0);
    player.lose();
    assertRanking(player, 0, 1);
    player.win();
    player.win();
    assertRanking(player, 2, 3);
    const unlucky = new Player('Bea', 37, 4, 0);
    unlucky.lose();
    assertRanking(unlucky, 4, 1);
  });
});

describe('ClubDriver', () => {
  it('prints the sample output', () => {
    const sally = new Player('Sally Smith', 18, 0, 0);
    const jane = new Player('Jane Austen', 23, 7, 3);
    const spiro = new Player('Spiro Agnew', 76, 9, 8);
    const jenny = new Player('Jenny Lee', 33, 10, 8);
    const yasi = new Player('Yasi Jones', 53, 3, 2);
    const [first, second] = [clubOf(sally, jane, yasi), clubOf(sally, spiro, jenny)];
    const listBoth = () => `Club 1\n${printed(first)}Club 2\n${printed(second)}`;
    let output = listBoth();
    sally.win();
    jane.lose();
    spiro.win();
    spiro.win();
    jenny.lose();
    yasi.win();
    yasi.win();
    output += listBoth();
    output += lines(first.removeMemberById(1), second.removeMemberById(2));
    output += listBoth() + lines('Highest Ranked Players');
    output += lines(first.getHighestRankedPlayer(), second.getHighestRankedPlayer());
    assertAnySpacing(output, data('club-driver.out'));
  });
});

describe('Listing members', () => {
  it('goes by order of joining, not by id, name or ranking', () => {
    const [ann, bea, cal] = [ranked('Ann', 1), ranked('Bea', 2), ranked('Cal', 3)];
    assertMembers(clubOf(bea, cal, ann), bea, cal, ann);
  });

  it('shows the members as they are now', () => {
    const ann = ranked('Ann', 1);
    const club = clubOf(ann);
    assertMembers(club, ann);
    ann.setName('Bea');
    ann.win();
    assertMembers(club, ann);
  });

  it('shows nobody for an empty club', () => {
    ranked('Ann', 1);
    assert.doesNotMatch(printed(clubOf()), /Person:/);
  });
});

describe('One line for each member', () => {
  it('prints those lines and no others', () => {
    const members = [ranked('Ann', 1), ranked('Bea', 2), ranked('Cal', 3)];
    assert.equal(printed(clubOf(...members)), lines(...members));
  });
});

describe('Removing members', () => {
  it('finds a member wherever they stand, once', () => {
    const players = ['Ann', 'Bea', 'Cal', 'Dee'].map((name) => ranked(name, 1));
    const club = clubOf(...players);
    for (const index of [1, 3, 0, 2]) {
      const id = players[index].getId();
      assertRemoval(club, id, true);
      assertRemoval(club, id, false);
    }
  });

  it('removes the member with that id, and keeps the others in order', () => {
    const [ann, bea, cal, dee] = ['Ann', 'Bea', 'Cal', 'Dee'].map((name) => ranked(name, 1));
    const club = clubOf(dee, ann, cal, bea);
    club.removeMemberById(dee.getId());
    assertMembers(club, ann, cal, bea);
  });

  it('removes nobody when no member has the id', () => {
    const [ann, bea, cal] = [ranked('Ann', 1), ranked('Bea', 1), ranked('Cal', 1)];
    const club = clubOf(bea, cal);
    for (const id of [ann.getId(), 0, -1, 99]) assertRemoval(club, id, false);
    assertMembers(club, bea, cal);
  });

  it('removes nobody from an empty club', () => {
    assertRemoval(clubOf(), 1, false);
  });
});

describe('Highest ranked player', () => {
  it('is found first, in the middle or last', () => {
    const [low, middle, top] = [ranked('Ann', 2), ranked('Bea', 9), ranked('Cal', 10)];
    assertBest(clubOf(top, low, middle), top);
    assertBest(clubOf(low, top, middle), top);
    assertBest(clubOf(middle, low, top), top);
  });

  it('is the latest to join among equals', () => {
    const [ann, bea, cal] = [ranked('Ann', 5), ranked('Bea', 5), ranked('Cal', 5)];
    assertBest(clubOf(cal, ann, bea, ranked('Dee', 1)), bea);
  });

  it('may have a ranking of 0', () => {
    const ann = ranked('Ann', 0);
    assertBest(clubOf(ann), ann);
  });

  it('is nobody in an empty club', () => {
    assertBest(clubOf(), null);
  });

  it('follows the games played since joining', () => {
    const [ann, bea] = [new Player('Ann', 36, 3, 3), new Player('Bea', 37, 4, 4)];
    const club = clubOf(ann, bea);
    assertBest(club, bea);
    ann.win();
    ann.win();
    assertBest(club, ann);
  });
});

describe('Several clubs', () => {
  it('have their own members', () => {
    const [ann, bea] = [ranked('Ann', 9), ranked('Bea', 1)];
    const [first, second] = [clubOf(ann), clubOf(bea)];
    assertBest(first, ann);
    assertBest(second, bea);
  });

  it('may share a player, who leaves one and stays in the other', () => {
    const [ann, bea] = [ranked('Ann', 9), ranked('Bea', 1)];
    const [first, second] = [clubOf(ann, bea), clubOf(ann, bea)];
    first.removeMemberById(ann.getId());
    assertBest(first, bea);
    assertBest(second, ann);
  });
});

describe('Club life', () => {
  it('follows a long run of joining, leaving and playing', () => {
    const played = [3, 2, 3, 4, 7, 2];
    const everyone = [3, 4, 5, 4, 6, 2].map((wins, index) => {
      const player = new Player(index % 2 ? 'Ann' : 'Bea', 40 - index, wins, played[index]);
      return { player, id: player.getId(), ranking: player.getRanking() };
    });
    const clubs = [clubOf(), clubOf()].map((club) => ({ club, members: [] }));
    for (const [action, index, which] of stepsIn('club-life.txt')) {
      const { club, members } = clubs[which];
      const known = everyone[index];
      if (action !== 'move') {
        known.player[action]();
        known.ranking = known.player.getRanking();
      } else if (members.includes(known)) {
        assertRemoval(club, known.id, true);
        members.splice(members.indexOf(known), 1);
      } else {
        club.addMember(known.player);
        members.push(known);
      }
      const top = Math.max(...members.map(({ ranking }) => ranking));
      assertBest(club, members.findLast(({ ranking }) => ranking === top)?.player ?? null);
    }
  });

  it('ranks by ranking alone, without disturbing the order', () => {
    const [ann, bea, cal] = [ranked('Ann', 0), ranked('Bea', 0), ranked('Cal', 0)];
    assertBest(clubOf(cal, ann, bea), bea);
    const [fewerWins, moreWins] = [new Player('Dee', 20, 8, 8), new Player('Eve', 60, 9, 3)];
    const members = [fewerWins, moreWins, ann, new Player('Fay', 70, 11, 6)];
    const club = clubOf(...members);
    assertBest(club, moreWins);
    assertMembers(club, ...members);
  });

  it('tells namesakes apart, and puts someone who comes back at the end', () => {
    const [first, second] = [ranked('Ann', 3), ranked('Ann', 3)];
    const club = clubOf(first, second);
    assertRemoval(club, second.getId(), true);
    assertMembers(club, first);
    assertRemoval(club, first.getId(), true);
    assertBest(club, null);
    const third = ranked('Ann', 3);
    assert.equal(third.getId(), second.getId() + 1);
    for (const player of [second, third, first]) club.addMember(player);
    assertMembers(club, second, third, first);
    assertBest(club, first);
  });

  it('holds over a hundred members, with ids in the hundreds', () => {
    const members = Array.from({ length: 258 }, (_, index) => ranked('Ann', index)).slice(-101);
    const club = clubOf(...members);
    assertBest(club, members.at(-1));
    assertRemoval(club, members.at(-1).getId(), true);
    assertBest(club, members.at(-2));
    assertRemoval(club, members[0].getId(), true);
  });
});
