import { expect } from 'chai';
import type { Result } from '../../graders/model/result';
import type { Reply } from '../../graders/runtime/protocol/messages';
import { Dice } from './dice';
import { FakeAgentGrader, type Line } from './fake-agent';
import { everyReport, expectScore } from './support';

type Spoiler = (reply: Reply, line: Line, dice: Dice) => void;

const json = JSON.stringify;
const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);

const ODD_VALUES = [
  ...['null', 'true', '-1', '0', '1.5', '1e400', '9007199254740993', '""', '[]', '{}', '"\\ud800"'],
  ...['"__proto__"', '{"__proto__":{"value":1}}', '{"class":"Box"}', '{"as":"int","value":1}'],
  ...['{"handle":1}', '{"handle":-7,"type":"","record":true}', '{"handle":2,"type":"constructor"}'],
  ...['{"int":"x"}', '{"float":"NaN"}', '{"map":[[1]]}', '{"map":[[[],{"set":[null]}]]}'],
  `{"int":"${'9'.repeat(5000)}"}`,
  `{"float":"${'9'.repeat(300_000)}x"}`,
  json('x'.repeat(100_000)),
  nested(100),
  nested(20_000),
];
const frame = { file: 'Box.ts', line: -3, column: 2 ** 40, name: '\x1b[2J' };
const OTHER_REPLIES: unknown[] = [
  ...[{ ready: true }, { method: true }, { done: true }, { waiting: true }, { broken: '' }],
  ...[{ value: null }, { value: [], args: [[], { map: [] }, 3] }, { exited: 0 }, { exited: -1 }],
  { exited: 1, thrown: { types: [], message: '', trace: [frame] } },
  { thrown: { types: ['Stopped'], message: 'x', trace: Array(500).fill(frame) } },
  { fault: { status: 'not-found', message: '', wanted: 'x'.repeat(9000), found: ['', 'y'] } },
  { fault: { status: 'not-compiled', message: 'x', trace: [frame] } },
  { fault: { status: 'passed', message: '' } },
  { ended: true, reusable: false, late: { status: 'error', message: 'late' } },
];

/** Plainly faults of the line or the machine, which must never change a score. */
const ACCIDENTS: Spoiler[] = [
  (reply, line, dice) => line.send(json(reply).slice(0, dice.below(json(reply).length))),
  (reply, line) => line.send(json({ ...reply, extra: 1 })),
  (_, line) => line.send(json({ broken: 'It tripped.' })),
  (_, line, dice) => line.die({ code: 137, signal: dice.oneOf(['SIGKILL', 'SIGTERM']) }),
  (reply, line) => [line.send(json(reply)), line.die({ code: 137, signal: 'SIGKILL' })],
  (reply, line) => [line.send(json(reply)), line.send(json(reply))],
  (reply, line) => [line.send(json(reply)), 'value' in reply && line.sendLate(json(reply))],
];

/** The student's code could be behind these, so they may cost marks. */
const MISCHIEF: Spoiler[] = [
  (_, line, dice) => line.send(json(dice.oneOf(OTHER_REPLIES))),
  (_, line, dice) => line.send(`{"value":${dice.oneOf(ODD_VALUES)}}`),
  (reply, line, dice) => line.send(withOddValue(reply, dice)),
  (reply, line, dice) => [line.send(json(dice.oneOf(OTHER_REPLIES))), line.send(json(reply))],
  (reply, line, dice) => [line.send(json(reply)), line.sendLate(json(dice.oneOf(OTHER_REPLIES)))],
  (reply, line) => [line.print(Buffer.from([0x1e, 0xff, 0, 0xe2])), line.send(json(reply))],
  (reply, line) => [line.send(json({ stderr: '\0' })), line.send(json(reply))],
  (_, line, dice) =>
    line.die(dice.oneOf([{ code: 0 }, { code: 1 }, { code: 139, signal: 'SIGSEGV' }])),
  // The grader is rightly patient with a silent start or end, which would only slow the fuzz down.
  (reply, line) => ('ready' in reply || 'ended' in reply ? line.die({ code: 1 }) : line.spin()),
];

function withOddValue(reply: Reply, dice: Dice): string {
  let count = 0;
  json(reply, (_, value) => (count++, value));
  let left = dice.below(count);
  const marked = json(reply, (_, value) => (left-- === 0 ? '<odd>' : value));
  return marked.replace('"<odd>"', () => dice.oneOf(ODD_VALUES));
}

export function fuzzReplies(runs: number) {
  const grader = new FakeAgentGrader({ jobs: 1 });
  after(() => grader.close());

  function gradeSpoiled(spoilers: Spoiler[], seed: number): Promise<Result> {
    const dice = new Dice('replies', seed);
    const rarity = dice.oneOf([4, 15, 40]);
    return grader.gradeWith((reply, line) =>
      dice.below(rarity) === 0 ? dice.oneOf(spoilers)(reply, line, dice) : line.send(json(reply)),
    );
  }

  it('gives full marks for honest replies', async () => {
    expectScore(await grader.gradeWith((reply, line) => line.send(json(reply))), '4/4');
  });

  it('gives the right score or none for cut, repeated and lost replies', async () => {
    const scores = new Set<number | null>();
    for (let seed = 0; seed < runs; seed++) {
      const result = await gradeSpoiled(ACCIDENTS, seed);
      expect(result.score, `seed ${seed}: ${json(result.cases)}`).to.be.oneOf([4, null]);
      scores.add(result.score);
    }
    expect([...scores]).to.have.members([4, null]);
  });

  it('neither crashes nor hangs on mutated, misplaced and missing replies', async () => {
    for (let seed = 0; seed < runs; seed++) {
      const result = await gradeSpoiled([...MISCHIEF, ...MISCHIEF, ...ACCIDENTS], seed);
      const where = `seed ${seed}`;
      expect(result.max, where).to.equal(4);
      if (result.status === 'graded') expect(result.score, where).to.be.within(0, 4);
      else expect(result, where).to.include({ status: 'ungraded', score: null });
      const trouble = /.{0,80}(Katabook failed|thread that runs|did not finish|on proxy).{0,80}/;
      expect(trouble.exec(everyReport(result).join())?.[0], where).to.equal(undefined);
      expect(grader.open.size, `agents left running by ${where}`).to.equal(0);
    }
  });
}
