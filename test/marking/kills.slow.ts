import { expect } from 'chai';
import fc from 'fast-check';
import { needs } from '../support/needs';
import { at, gradedRoom, pageAt, type Room, spawnMark } from './support';

const STUDENTS = ['4101', '4102', '4103', '4104'];
const KILLS = 16;

/** The command dies just before its `killAt`-th change to a file in one of its threads. */
async function start(room: Room, killAt = Infinity) {
  const args = ['mark', 'sample', '--results', 'out', '--by', 'ann'];
  const { url, ...started } = await spawnMark(room.cwd, args, killAt);
  return { ...started, page: url ? pageAt(url) : undefined };
}

describe('katabook mark, killed at any moment', function () {
  this.timeout(1_200_000);
  needs('bubblewrap');

  it('has every action that it answered, and then writes what grade would', async () => {
    const room = await gradedRoom();
    const [saved, sent] = [[] as string[], [] as string[]];
    let [name, count, kills] = ['Repeated code', 0, 0];
    for (const [round, killAt] of fc
      .sample(fc.noBias(fc.integer({ min: 1, max: 45 })), { seed: 18, numRuns: KILLS })
      .entries()) {
      const { child, ended, page } = await start(room, killAt);
      // With few actions, it is the rewriting of the results folder that reaches the count.
      for (let step = 0; page && step < (round % 2 ? 1 : 12); step++) {
        const comment = `Comment ${++count}`;
        sent.push(comment);
        try {
          await page.mark(STUDENTS[count % 4], { item: name, comment, place: at(1 + (count % 5)) });
          saved.push(comment);
          if (step !== 1) continue;
          await page.act({
            type: 'edit-item',
            case: 'Style',
            name,
            to: { name: `Copied ${count}`, points: -count / 100 },
          });
          name = `Copied ${count}`;
        } catch (error) {
          expect(error.message).to.match(/fetch failed|terminated/);
          break;
        }
      }
      await page?.settled().catch(() => {});
      child.kill('SIGINT');
      const [status, signal] = await ended;
      if (signal === 'SIGKILL') kills++;
      else expect(status).to.equal(0);
    }
    expect(kills).to.be.above(KILLS / 2);

    const { child, ended, page } = await start(room);
    expect((await page.settled()).problems).to.deep.equal([]);
    child.kill('SIGINT');
    expect((await ended)[0]).to.equal(0);
    const comments = Object.values(room.results()).flatMap(({ overrides }) =>
      overrides.flatMap(({ comment }) => comment ?? []),
    );
    expect(comments).to.include.members(saved);
    expect(sent).to.include.members(comments);
    expect(new Set(comments).size).to.equal(comments.length);
    const regraded = room.copy();
    await regraded.grade('--no-cache');
    expect(room.outputs()).to.deep.equal(regraded.outputs());
  });
});
