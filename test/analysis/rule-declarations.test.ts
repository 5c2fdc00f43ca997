import { expect } from 'chai';
import { ruleSchema, toRule } from '../../graders/analysis/rules';
import { judge, statusOf } from './rule-support';

describe('extends', () => {
  const rule = { extends: { Player: 'Person' } };
  const right = [
    { 'Player.java': 'class Player extends a.Person<T> implements B {}' },
    {
      'Player.java': 'class Player extends Member {}',
      'Member.java': 'class Member extends Person {}',
    },
    { 'Player.ts': 'import { Person as P } from "./people"; export class Player extends P {}' },
    { 'Player.ts': 'import Base from "./Person.js"; export default class extends Base {}' },
    { 'Player.js': 'module.exports = class extends require("./Person") {};' },
    { 'Player.js': 'const p = require("./x"); exports.Player = class extends p.Person {};' },
    { 'Player.ts': 'export const Player = class extends Ranked(Person) {};' },
    { 'player.py': 'import person\nclass Player(person.Person, metaclass=M): pass' },
    { 'people.py': 'from person import Person as P\n@dataclass\nclass Player(P): pass' },
  ];
  for (const files of right) {
    it(`accepts ${Object.values(files)[0]}`, async () => {
      expect(await statusOf(rule, files)).to.equal('passed');
    });
  }

  it('says what the class extends instead', async () => {
    const files = {
      'Player.java': '// extends Person\nclass Player extends Loop {} class Loop extends Player {}',
    };
    expect(await judge(rule, files)).to.deep.equal({
      status: 'failed',
      message: 'Player must extend Person, but it extends Loop.',
      trace: [{ file: 'Player.java', line: 2 }],
    });
  });

  it("is not satisfied by an extra file's copy of the class", async () => {
    const files = { 'old.py': 'class Player(Person): pass', 'player.py': 'class Player: pass' };
    expect(await statusOf(rule, files, { helpers: ['old.py'] })).to.equal('failed');
  });

  it('depends on the one file', async () => {
    const files = {
      'Player.java': 'class Player extends Person {}',
      'Club.java': 'class Club { void f( }',
    };
    expect(
      await statusOf(rule, files, { rejected: ['Club.java'], missing: ['Other.java'] }),
    ).to.equal('passed');
    expect(await statusOf({ extends: { Club: 'A' } }, files, { rejected: ['Club.java'] })).to.equal(
      'not-compiled',
    );
    expect(
      await judge({ extends: { Other: 'A' } }, files, { missing: ['Other.java'] }),
    ).to.deep.equal({
      status: 'not-found',
      message: 'Other.java was not handed in, so this rule cannot be checked.',
    });
    expect(await statusOf({ extends: { Absent: 'A' } }, files)).to.equal('not-found');
    expect(await statusOf(rule, { 'player.py': 'x = 1' })).to.equal('not-found');
  });
});

describe('declares', () => {
  const rule = {
    declares: ['Person', 'Person.getName', 'Person.toString', 'Person.age', 'helperFunction'],
  };
  const right = [
    {
      'Person.java':
        'record Person(int age) { Person {} String getName() {} public String toString() {} static void helperFunction() {} }',
    },
    {
      'Person.ts':
        'class Person { constructor(private age) {} getName = () => 1; toString() {} } const helperFunction = () => 1;',
    },
    {
      'Person.js':
        'class Person { constructor() { this.age = 1; } getName() {} toString() {} } module.exports = { helperFunction() {} };',
    },
    {
      'person.py':
        'class Person:\n  def get_name(self):\n    self.age = 1\n  def __str__(self): pass\ndef helper_function(): pass',
    },
  ];
  for (const files of right) {
    it(`finds everything in ${Object.keys(files)[0]}`, async () => {
      expect(await statusOf(rule, files)).to.equal('passed');
    });
  }

  it('is not satisfied by a call, a local function or an inherited method', async () => {
    const files = {
      'person.py':
        'class Base:\n  def get_name(self): pass\nclass Person(Base):\n  def f(self):\n    def get_age(): pass\n    helper()',
    };
    expect(await judge({ declares: 'Person.getName' }, files)).to.deep.equal({
      status: 'failed',
      message: 'Person must declare get_name, but does not.',
      trace: [{ file: 'person.py', line: 3 }],
    });
    for (const name of ['Person.getAge', 'getAge', 'helper']) {
      expect(await statusOf({ declares: name }, files), name).to.equal('failed');
    }
    expect(await statusOf({ declares: 'getName', in: 'Person' }, files)).to.equal('failed');
  });

  it("takes a module's functions for a class's, but not the module for the class", async () => {
    const files = { 'word_scramble.py': 'def encode(text): pass' };
    expect(await statusOf({ declares: 'WordScramble.encode' }, files)).to.equal('passed');
    expect(await statusOf({ declares: 'WordScramble' }, files)).to.equal('failed');
    expect(await statusOf({ declares: 'Tile' }, files, { missing: ['tile.py'] })).to.equal(
      'not-found',
    );
  });

  it('finds interfaces and enums, also in a helper', async () => {
    const files = {
      'A.ts': '',
      'kinds.ts': 'interface Shape extends B { area(): number } enum Suit { Hearts, Clubs = 2 }',
    };
    const kinds = { declares: ['Shape', 'Shape.area', 'Suit.Clubs'] };
    expect(await statusOf(kinds, files, { helpers: ['kinds.ts'] })).to.equal('passed');
  });
});

describe('onlyMethods', () => {
  const rule = { onlyMethods: { Knight: ['getRow'] } };

  it('allows constructors, fields and what is nested in a method', async () => {
    for (const files of [
      {
        'Knight.java':
          'class Knight { int n; Knight() {} int getRow() { new Object() { void f() {} }; } }',
      },
      {
        'Knight.ts':
          'class Knight { n = 1; constructor() {} getRow() { const o = { f() {} }; function g() {} } }',
      },
      {
        'knight.py':
          'class Knight:\n  n = 1\n  def __init__(self): pass\n  def get_row(self):\n    def g(): pass',
      },
    ]) {
      expect(await statusOf(rule, files)).to.equal('passed');
    }
  });

  it('points at the extra method', async () => {
    expect(
      await judge(rule, { 'Knight.ts': 'class Knight {\n getRow() {}\n #far = () => 1; }' }),
    ).to.deep.equal({
      status: 'failed',
      message: 'Knight has an extra method, #far. It may have only getRow.',
      trace: [{ file: 'Knight.ts', line: 3 }],
    });
    expect(await statusOf(rule, { 'knight.py': '' })).to.equal('not-found');
  });

  it('applies a plain list to every class in scope', async () => {
    const files = { 'A.java': 'class A { void f() {} }', 'B.java': 'class B { void g() {} }' };
    expect(await statusOf({ onlyMethods: ['f'] }, files)).to.equal('failed');
    expect(await statusOf({ onlyMethods: ['f'], in: 'A' }, files)).to.equal('passed');
    expect(await statusOf({ onlyMethods: ['f'] }, files, { helpers: ['B.java'] })).to.equal(
      'passed',
    );
    expect(await statusOf({ onlyMethods: [] }, { 'a.py': 'def f(): pass' })).to.equal('failed');
  });
});

describe('a written rule', () => {
  it('becomes lists', () => {
    const written = {
      uses: ['a', { anyOf: ['b', 'c'] }],
      forbids: 'd',
      extends: { E: ['F', 'G'] },
      in: 'H',
    };
    expect(toRule(ruleSchema.parse(written))).to.deep.equal({
      uses: [['a'], ['b', 'c']],
      forbids: ['d'],
      except: [],
      extends: [
        { child: 'E', parent: 'F' },
        { child: 'E', parent: 'G' },
      ],
      declares: [],
      onlyMethods: [],
      in: ['H'],
    });
  });

  it('is refused if it could never fail, or has a slip', () => {
    const slips = [
      {},
      { in: 'A' },
      { uses: [] },
      { extends: {} },
      { onlyMethods: {} },
      { use: 'a' },
      { uses: 'a, b' },
      { uses: 'a', except: 'b' },
    ];
    for (const written of slips) {
      expect(ruleSchema.safeParse(written).success, JSON.stringify(written)).to.equal(false);
    }
  });
});
