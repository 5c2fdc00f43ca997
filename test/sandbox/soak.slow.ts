import { expect } from 'chai';
import { readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { startGrader } from './grader-process';
import { needs } from '../support/needs';
import { BUBBLEWRAP, LANDLOCK, needOf, NONE, open } from './support';
import { markedSleep, run, scope, shell, until } from './support';

for (const kind of [BUBBLEWRAP, LANDLOCK, NONE]) {
  describe(`many guests of ${kind.title}`, () => {
    needs(needOf(kind));
    const own = scope();

    it('each give their own output and status, and leave no descriptor open', async () => {
      const sandbox = await open(kind);
      await run(sandbox, shell(''));
      const descriptors = () => readdirSync('/proc/self/fd').length;
      const before = descriptors();
      const lanes = Array.from({ length: 8 }, async (_, lane) => {
        for (let round = 0; round < 100; round++) {
          const script = `head -c ${round * 3000} /dev/zero; echo ${lane} >&2; exit ${round}`;
          const { stdout, stderr, code } = await run(sandbox, shell(script));
          expect([stdout.length, stderr, code]).to.eql([round * 3000, `${lane}\n`, round]);
        }
      });
      await Promise.all(lanes);
      await until(() => descriptors() <= before);
    });

    it('die with a grader that is killed at any moment', async () => {
      const sleeper = markedSleep();
      // Graders that are killed during the probe leave its folder.
      own.setEnv('TMPDIR', own.folder());
      for (let delay = 20; delay < 200; delay++) {
        const grader = startGrader(kind, shell(`setsid ${sleeper.line} & ${sleeper.line}`));
        await sleep(delay);
        grader.kill('SIGKILL');
      }
      const folders = () => readdirSync(tmpdir()).filter((name) => name.includes('-work-'));
      await until(() => sleeper.running() === 0 && folders().length === 0);
    });
  });
}
