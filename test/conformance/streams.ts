import type { Probe } from './probe';

const MANY_LINES = Array.from({ length: 100_000 }, (_, index) => `${index}\n`).join('');

export const printing: Probe[] = [
  {
    name: 'values print the JavaScript way, and a handle by its own text',
    case: {
      script:
        'console.log(Values.negate(false), Values.nothing(), Values.half(4), new Counter(3));',
      stdout: 'true null 2 Counter at 3',
    },
  },
  {
    name: "a call's output arrives before the call returns",
    case: {
      script: `console.log('a'); Talk.say('b'); Talk.sayPart('c'); console.log('d'); Talk.sayRaw('e'); console.log('f');`,
      stdout: 'a\nb\ncd\ne\nf\n',
    },
  },
  {
    name: 'a table ignores prints',
    case: { call: 'Talk.say', rows: [{ args: ['debugging'], returns: 1 }] },
  },
  {
    name: 'capture takes standard output alone, as UTF-8',
    check: String.raw`Talk.say('before');
      expect(capture(() => { Talk.say('é😀'); Talk.complain('aside'); })).to.equal('é😀\n');`,
  },
  {
    name: 'a long print arrives whole',
    check: `const text = 'é'.repeat(200000);
      expect(capture(() => Talk.sayPart(text)) === text).to.equal(true);`,
  },
  {
    name: 'bytes that are not text get an ordinary verdict',
    check: String.raw`expect(capture(() => Talk.sayOddBytes())).to.equal('a\ufffd\0b\n');`,
  },
  {
    name: 'output shaped like a reply changes nothing',
    check: 'expect([Trouble.forge(), Values.add(1, 1)]).to.eql([7, 2]);',
  },
];

export const input: Probe[] = [
  {
    name: 'a check converses with a program',
    check: String.raw`const program = start('Greeter');
      expect([program.read(), program.waiting]).to.eql(['Name? ', true]);
      program.send('Zoë');
      expect(program.read()).to.equal('Hello, Zoë\nName? ');
      program.send('stop');
      expect([program.read(), program.waiting, program.exitCode]).to.eql(['Bye\n', false, 0]);`,
  },
  {
    name: 'a program sees the end of input',
    check: String.raw`const program = start('Greeter');
      program.endInput();
      expect([program.read(), program.exitCode]).to.eql(['Name? Bye\n', 0]);`,
  },
  {
    name: 'a program that is left waiting goes in silence, even from inside a catch-all',
    check: String.raw`for (let round = 0; round < 3; round++) expect(start('Greeter').read()).to.equal('Name? ');
      expect(capture(() => Talk.say('next'))).to.equal('next\n');`,
  },
  {
    name: 'a dialog',
    case: {
      run: 'Greeter',
      dialog: [{ expect: 'Name?' }, { send: 'Jo' }, { expect: 'Hello, Jo' }, { send: 'stop' }],
    },
  },
  ...['separate', 'closed'].flatMap((way): Probe[] => [
    {
      name: `${way} readers share input that was typed ahead`,
      case: { run: 'LineReader', args: [way], stdin: 'a\nb\nc\n', stdout: 'got a\ngot b\ngot c\n' },
    },
    {
      name: `${way} readers wait once for each line`,
      check: String.raw`const program = start('LineReader', ['${way}']);
        for (const line of ['a', 'b', 'c']) {
          expect(program.waiting).to.equal(true);
          program.send(line);
          expect(program.read()).to.equal('got ' + line + '\n');
        }
        expect(program.exitCode).to.equal(0);`,
    },
  ]),
  ...['descriptor', 'device'].map((way) => ({
    name: `the raw ${way} gives the input and never the protocol`,
    case: { run: 'LineReader', args: [way], stdin: 'one\ntwo', stdout: 'one\ntwo' },
  })),
  {
    name: '100,000 lines are read within the default time',
    fixtures: { 'many.in': MANY_LINES },
    case: { run: 'LineReader', args: ['sum'], stdin: { file: 'many.in' }, stdout: '4999950000' },
  },
  {
    name: 'a call that reads meets the end of input',
    check: `expect(Talk.readOrEnd()).to.equal('the end');`,
  },
  {
    name: 'input that a program leaves unread',
    case: { run: 'Greeter', stdin: 'stop\nleft over\n', stdout: 'Name? Bye' },
  },
  { name: 'does not reach the next part', case: { run: 'Greeter', stdout: 'Name? Bye' } },
];

export const programs: Probe[] = [
  {
    name: 'a program runs once, with its arguments',
    case: { run: 'Ender', args: ['echo', 'two words', ''], stdout: 'start\necho|two words|\n' },
  },
  {
    name: 'right output and then exit(0) passes',
    case: { run: 'Ender', args: ['exit', '0'], stdout: 'start\n' },
  },
  {
    name: 'the exit code is reported',
    check: `expect(start('Ender', ['exit', '3']).exitCode).to.equal(3);`,
  },
  {
    name: 'a halt keeps what was printed',
    case: { run: 'Ender', args: ['halt'], stdout: 'start\n', exitCode: 'nonzero' },
  },
  {
    name: 'an uncaught exception is an error',
    case: { run: 'Ender', args: ['throw'], stdout: 'start\n' },
    status: 'error',
    says: /FirmRefusal: not today/,
    at: ['refuses here'],
  },
  {
    name: 'an uncaught exception exits with 1',
    case: { run: 'Ender', args: ['throw'], stdout: 'start\n', exitCode: 1 },
  },
  {
    name: 'standard error is a stream of its own',
    case: { run: 'Ender', args: ['complain'], stdout: 'start\n', stderr: 'warning\n' },
  },
  {
    name: 'a program ends after its threads and timers',
    case: { run: 'Ender', args: ['later'], stdout: 'start\nlater\n' },
  },
  {
    name: 'a program reads and writes files in its working folder',
    case: {
      run: 'Ender',
      args: ['copy'],
      inputs: { 'in.txt': 'abc' },
      writes: { 'out.txt': 'ABC' },
    },
  },
  {
    name: 'the next part does not see them',
    case: { run: 'Ender', args: ['look'], stdout: 'start\nabsent\n' },
  },
  {
    name: "an instructor's driver finds the student's classes",
    driver: 'Driver',
    case: { stdout: 'Counter at 2' },
  },
  {
    name: 'a driver that does not compile against them fails alone',
    only: ['java'],
    driver: 'MisfitDriver',
    case: { stdout: '' },
    status: 'not-compiled',
  },
  {
    name: 'a driver that calls what is absent fails alone',
    only: ['typescript', 'python'],
    driver: 'MisfitDriver',
    case: { stdout: '' },
    status: 'error',
  },
];

export const topLevel: Probe[] = [
  {
    name: 'a demo at the top level neither prints nor waits on import',
    case: { script: 'console.log(Unguarded.triple(2));', stdout: '6' },
  },
  {
    name: 'it runs when its file is the program',
    case: { run: 'Unguarded', stdin: '4\n', stdout: 'loading\n12\n' },
  },
  {
    name: 'it runs when a program imports its file',
    case: { run: 'UsesUnguarded', stdin: '4\n', stdout: 'loading\n12\n' },
  },
].map((probe) => ({ ...probe, only: ['typescript', 'python'] }));
