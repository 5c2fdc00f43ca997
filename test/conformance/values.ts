import type { Probe } from './probe';

export const names: Probe[] = [
  {
    name: 'a class is a free name in a script, and shadows a global',
    case: { script: 'console.log(Date.now());', stdout: "the student's" },
  },
  {
    name: 'student reaches a class that is not public, in a file of another name',
    check: `const counter = new student.StepCounter();
      counter.increment();
      expect(counter.getCount()).to.equal(2);`,
  },
  {
    name: 'members that are not public can be reached',
    check: `expect(new Counter(4).secretWord()).to.equal('hush');
      expect(new Counter(4).count).to.equal(4);`,
  },
  {
    name: 'a method wins over a field',
    only: ['java', 'python'],
    check: 'expect(new Counter(4).size()).to.equal(4);',
  },
  {
    name: 'fields can be read and set',
    check: `const counter = new Counter();
      expect(counter.label).to.equal('plain');
      counter.label = 'fancy';
      expect(counter.getLabel()).to.equal('fancy');
      Counter.created = 10;
      expect(Counter.howMany()).to.equal(10);`,
  },
  {
    name: 'static members are inherited',
    check: `const counter = new Counter();
      expect(student.StepCounter.howMany()).to.equal(1);
      expect(student.StepCounter.everyCounter[0] === counter).to.equal(true);`,
  },
  {
    name: 'toString and equals work',
    check: `expect(new Counter(1).toString()).to.equal('Counter at 1');
      const others = [new Counter(1), new Counter(2), null, 'text'];
      expect(others.map((other) => new Counter(1).equals(other))).to.eql([true, false, false, false]);`,
  },
  {
    name: 'toString and equals work where the class has neither',
    check: `const plain = new student.Plain();
      expect([plain.equals(plain), plain.equals(new student.Plain())]).to.eql([true, false]);
      expect(plain.toString()).to.be.a('string');`,
  },
  {
    name: 'asking whether something exists fails nothing',
    check: `expect(['Counter', 'Plain', 'Broken', 'Absent'].map((name) => name in student)).to.eql([true, true, true, false]);
      expect(['getCount', 'label', 'absent'].map((name) => name in new Counter())).to.eql([true, true, false]);
      expect(['Greeter', 'LineReader', 'Absent'].map((name) => hasProgram(name))).to.eql([true, true, false]);`,
  },
  {
    name: 'a file of definitions alone is not a program',
    check: `expect(hasProgram('Counter')).to.equal(false);`,
  },
  {
    name: 'instanceof follows inheritance',
    check: `expect(new student.StepCounter() instanceof Counter).to.equal(true);
      expect(new Counter() instanceof student.StepCounter).to.equal(false);`,
  },
  {
    name: "files named like the agent's own are just the student's",
    check: `for (const name of ['Agent', 'Json', 'Main', 'Session']) expect(student[name].whose()).to.equal("the student's");`,
  },
  {
    name: 'a missing class is not found, with the nearest name',
    check: 'new student.Countr();',
    status: 'not-found',
    says: /Countr.*nearest.*Counter/s,
  },
  {
    name: 'a missing method is not found, with the nearest name',
    check: 'new Counter().incremnt();',
    status: 'not-found',
    says: /incremnt.*nearest.*increment/s,
  },
  { name: 'a missing field is not found', check: 'new Counter().absent;', status: 'not-found' },
  {
    name: 'a missing program is not found',
    case: { run: 'Absent', stdout: '' },
    status: 'not-found',
  },
  {
    name: 'the wrong number of arguments is not an exception',
    only: ['java', 'python'],
    case: {
      call: 'Values.add',
      rows: [
        { args: [1], throws: true },
        { args: [1, 2, 3], throws: true },
      ],
    },
    status: ['not-found', 'not-found'],
    says: /add\(.*,.*\)/,
  },
];

export const values: Probe[] = [
  {
    name: 'booleans, numbers and null cross as values',
    check: `expect([Values.negate(true), Values.add(2, -5), Values.half(5), Values.half(0.5)]).to.eql([false, -3, 2.5, 0.25]);
      expect([Values.nothing(), Values.echo(null), Values.echo(undefined)]).to.eql([null, null, null]);`,
  },
  {
    name: 'special numbers survive both ways',
    check: `const specials = [NaN, Infinity, -Infinity];
      expect(Values.specials()).to.eql(specials);
      for (const number of [...specials, 1e300, 5e-324, 0.1]) expect(Values.echo(number)).to.eql(number);`,
  },
  {
    // In JavaScript, whole-number arithmetic such as 0 * -1 gives it too, so it crosses as 0.
    name: 'negative zero survives where it is only ever a float',
    only: ['java', 'python'],
    check: 'expect(Values.half(-0)).to.eql(-0);',
  },
  {
    name: 'an integer past the safe ones is a bigint',
    check: `expect(Values.successor(2n ** 62n)).to.equal(2n ** 62n + 1n);
      expect(Values.successor(-(2n ** 53n))).to.equal(-Number.MAX_SAFE_INTEGER);`,
  },
  {
    name: 'any string survives',
    check: String.raw`for (const text of ['', 'é😀', '"\\\n\r\t\0\u2028', '\ud800', 'x'.repeat(1e6)]) {
        expect(Values.echo(text) === text, JSON.stringify(text.slice(0, 20))).to.equal(true);
      }`,
  },
  {
    name: 'a char is a string',
    check: `expect([Values.firstLetter('cat'), Values.isVowel('a'), Values.isVowel(as.char('b'))]).to.eql(['c', true, false]);`,
  },
  {
    name: 'a forced type keeps its value',
    check: `for (const type of ['byte', 'short', 'int', 'long', 'float', 'double']) expect(Values.echo(as[type](2)), type).to.equal(2);
      expect(Values.echo(as.copy('cat'))).to.equal('cat');`,
  },
  {
    name: 'strings are interned, but not a copy',
    only: ['java', 'python'],
    check: `expect([Values.isLiteral('Black'), Values.isLiteral(as.copy('Black'))]).to.eql([true, false]);`,
  },
  {
    name: 'true is not 1',
    case: {
      call: 'Values.echo',
      rows: [
        { args: [true], returns: 1 },
        { args: [1], returns: true },
        { args: [true], returns: true },
      ],
    },
    status: ['failed', 'failed', 'passed'],
  },
  {
    name: 'arrays, lists, maps and sets cross as values',
    check: `expect([Values.grid(), Values.words()]).to.eql([[[1, 2], [3]], ['a', 'b']]);
      expect(Values.ages()).to.eql(new Map([['a', 1], ['b', 2]]));
      expect(Values.primes()).to.eql(new Set([2, 3, 5]));
      const mixed = [1, 'a', null, [2.5], new Map([[1, new Set(['x'])]])];
      expect(Values.echo(mixed)).to.eql(mixed);`,
  },
  {
    name: 'a collection passed in is copied back',
    check: `const [numbers, grid, words, map, set] = [[3, 1, 2], [[1], [2]], ['a'], new Map(), new Set([1])];
      Values.sortInPlace(numbers);
      Values.markCorner(grid);
      Values.append(words, 'b');
      Values.put(map, 'k', 1);
      Values.include(set, 2);
      expect([numbers, grid, words, map, set]).to.eql([[1, 2, 3], [[9], [2]], ['a', 'b'], new Map([['k', 1]]), new Set([1, 2])]);`,
  },
  {
    name: 'a collection is copied back after an exception too',
    check: `const words = [];
      expect(() => Values.appendThenThrow(words)).to.throw('no');
      expect(words).to.eql(['late']);`,
  },
  {
    name: 'a returned collection is a frozen snapshot',
    check: `new Counter();
      const before = Counter.everyCounter;
      new Counter();
      expect([before.length, Counter.everyCounter.length]).to.eql([1, 2]);
      expect(before).to.be.frozen;`,
  },
  {
    name: 'a value may be deep and large within the limits',
    check: `expect(Values.nested(90).flat(Infinity)).to.eql([0]);
      expect(Values.zeros(100000).length).to.equal(100000);`,
  },
  { name: 'a value that is too deep meets a limit', check: 'Values.nested(150);', status: 'limit' },
  { name: 'a value that holds itself meets a limit', check: 'Values.cyclic();', status: 'limit' },
  {
    name: 'a value that is too large meets a limit',
    check: 'Values.zeros(2000001);',
    status: 'limit',
  },
  {
    name: 'a promise is awaited',
    only: ['typescript', 'python'],
    check: `expect(Values.eventually(5)).to.equal(5);
      expect(() => Values.eventually(-1)).to.throw('negative');`,
  },
  {
    name: 'a rejection that nothing awaits is charged to its own part',
    only: ['typescript', 'python'],
    check: 'Values.failUnseen();',
    status: 'error',
    says: /negative/,
  },
  {
    name: 'whole numbers try int, long, double, then boxes and Object',
    only: ['java'],
    check: `const picked = [1, 2 ** 40, 1.5, 'a', as.double(2), as.long(2)].map((value) => Values.pick(value));
      expect(picked).to.eql(['int', 'long', 'double', 'Object', 'double', 'long']);
      expect(Values.widen(1)).to.equal('double');`,
  },
  {
    name: 'nothing narrows with loss',
    only: ['java'],
    case: {
      call: 'Values.add',
      rows: [
        { args: [1.5, 1], returns: 2 },
        { args: [2 ** 32, 1], returns: 1 },
      ],
    },
    status: ['not-found', 'not-found'],
  },
  {
    name: 'a tie between overloads names the candidates',
    only: ['java'],
    check: 'Values.tie(null);',
    status: 'not-found',
    says: /(?=.*tie\(String)(?=.*tie\(Counter)/s,
  },
];

export const handles: Probe[] = [
  {
    name: 'the same object is the same handle',
    check: `const counter = new Counter();
      expect(counter.itself() === counter).to.equal(true);
      expect(Values.echo([counter])[0] === counter).to.equal(true);`,
  },
  {
    name: 'two objects are never deep.equal',
    check: 'expect(new Counter(1)).not.to.deep.equal(new Counter(1));',
  },
  {
    name: 'a handle goes back as its object',
    check: 'expect(new Counter(1).plus(new Counter(2))).to.equal(3);',
  },
  { name: 'an iterable iterates', check: 'expect([...new Counter(3)]).to.eql([0, 1, 2]);' },
  {
    name: "the student's own kind of list stays a handle",
    check: `expect(Values.echo(new student.Bag()).describe()).to.equal('a bag');`,
  },
  {
    name: "an object of the library's stays a handle",
    check: `const foreign = Values.foreign();
      expect(Values.echo(foreign) === foreign).to.equal(true);
      expect(Values.foreign()).not.to.deep.equal(foreign);`,
  },
  {
    name: 'an object with no text of its own shows no address',
    check: `expect(String(new student.Plain())).to.equal(String(new student.Plain()));
      expect(String(Values.foreign())).to.equal(String(Values.foreign()));`,
  },
];
