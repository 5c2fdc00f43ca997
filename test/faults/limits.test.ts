import { expect } from 'chai';
import type { PartStatus } from '../../graders/model/result';
import { call, type Case, expectScore, gradeCases, inEachLanguage, partsOf } from './support';

const works = (method: string, args: number[], limits?: object) =>
  call(`Hog.${method}`, args, 1, { limits });

inEachLanguage('Limits', (language) => {
  const hog = language.sample('Hog');

  /** Each excess is followed by a part under the same limits, which must pass. */
  async function expectStopped(excesses: Case[], status: PartStatus, says: RegExp, fair: Case) {
    const result = await gradeCases(
      hog,
      excesses.flatMap((excess) => [excess, fair]),
    );
    const { length } = excesses;
    expectScore(
      result,
      `${length}/${2 * length}`,
      excesses.flatMap(() => [status, 'passed']),
    );
    for (const part of partsOf(result).filter((_, index) => index % 2 === 0)) {
      expect(part.message).to.match(says);
    }
  }

  it("counts processor time, a child's too", async function () {
    if (process.platform !== 'linux') this.skip();
    const limits = { seconds: 0.4 };
    const excesses = [works('spin', [20_000], limits), works('spinInChild', [], limits)];
    await expectStopped(excesses, 'timeout', /0\.4 s of processor time/, works('one', [], limits));
  });

  it('gives each part its own time, and does not charge for sleep or a thread left running', async () => {
    const spins = works('spin', [300], { seconds: 1 });
    const result = await gradeCases(hog, [
      works('leaveSpinning', [], { seconds: 0.4 }),
      works('sleep', [600], { seconds: 0.4 }),
      ...Array(4).fill(spins),
    ]);
    expectScore(result, '6/6');
  });

  it('does not blame one call, which would differ by run, for time that many have used', async () => {
    const script = 'for (let i = 0; i < 5000; i++) Hog.spin(3 + (i % 3));';
    const result = await gradeCases(hog, [{ script, stdout: '', limits: { seconds: 0.5 } }]);
    expectScore(result, '0/1', ['timeout']);
    expect(partsOf(result)[0]).to.have.all.keys('name', 'status', 'message');
  });

  it('stops a long sleep', async () => {
    const limits = { seconds: 0.25 };
    await expectStopped([works('sleep', [30_000], limits)], 'timeout', /waiting/, works('one', []));
  });

  it('counts memory on and off the heap, but not garbage', async () => {
    const limits = { memoryMB: 48, seconds: 10 };
    const excesses = [works('heap', [300], limits), works('offHeap', [300], limits)];
    await expectStopped(excesses, 'memory', /memory/, works('heap', [32], limits));
    expectScore(await gradeCases(hog, [works('garbage', [400], limits)]), '1/1');
  });

  it('counts both streams, to the byte', async () => {
    const limits = { outputKB: 64 };
    const excesses = [
      works('printOut', [100_000], limits),
      works('printErr', [100_000], limits),
      works('printOut', [33], limits),
    ];
    excesses[2].setup = 'Hog.printErr(32);';
    await expectStopped(excesses, 'output-limit', /64 KB/, works('printOut', [64], limits));
  });

  it('counts processes and threads', async function () {
    if (process.platform !== 'linux') this.skip();
    const limits = { processes: 4, seconds: 20, memoryMB: 1024 };
    const threads = language.pick({ java: 80, typescript: 24, python: 40 });
    const excesses = [works('processes', [12], limits), works('threads', [threads], limits)];
    await expectStopped(excesses, 'limit', /process/, works('one', [], limits));
    expectScore(await gradeCases(hog, [works('processes', [3], limits)]), '1/1');
  });

  it('counts the disk, in one file or many, and empties it for the next part', async () => {
    const limits = { diskMB: 2 };
    const excesses = [
      works('files', [1, 8000], limits),
      works('files', [80, 100], limits),
      works('files', [2000, 0], limits),
    ];
    await expectStopped(excesses, 'limit', /disk/, works('files', [3, 500], limits));
  });

  it('bounds the size and depth of a value', async () => {
    const limits = { seconds: 10 };
    const excesses = [
      works('text', [33], limits),
      works('items', [2_000_001], limits),
      works('nested', [101], limits),
      works('nested', [50_000], limits),
      works('circular', [], limits),
    ];
    const fair = {
      script: 'console.log(Hog.nested(100).flat(Infinity).length, Hog.items(1000).length)',
      stdout: '0 1000',
    };
    await expectStopped(excesses, 'limit', /too large|deep|itself/, fair);
  });
});
