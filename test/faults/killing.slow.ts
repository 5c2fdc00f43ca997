import { expect } from 'chai';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { readMistakes, readReference } from '../../graders/course/solutions';
import { Grader } from '../../graders/engine/grader';
import { killIfThere } from '../../graders/sandbox/child';
import { Supervisor } from '../../graders/runtime/host/supervisor';
import { REPOSITORY } from '../support/files';
import { assignment } from '../support/grade';
import { Dice } from './dice';
import { needs } from '../support/needs';
import { inEachLanguage } from './support';
import { descendants, watchWorkers } from './victims';

const ROUNDS = Number(process.env.ROUNDS ?? 25);

inEachLanguage('Killing at random moments', (language) => {
  needs('bubblewrap');
  for (const id of ['string-list', 'solitaire', 'mind-game']) {
    it(`gives the right score or none for ${id}`, async function () {
      this.timeout(1_200_000);
      const exercise = await assignment(id);
      const submissions = [
        readReference(REPOSITORY, id, language.id)!,
        ...readMistakes(REPOSITORY, exercise)
          .map(({ submission }) => submission)
          .filter((submission) => submission.language === language.id)
          .slice(0, 1),
      ];
      // Other tests' graders keep compilers warm, and only esbuild is shared with them.
      const bystanders = descendants().filter(({ name }) => name !== 'esbuild');
      const workers = watchWorkers();
      const grader = new Grader({ jobs: 1 });

      // A thread dies at its next question. Node itself aborts if one is ended while it loads an ES module.
      let doomed: Worker | undefined;
      const { answer } = Supervisor.prototype;
      Supervisor.prototype.answer = function (question) {
        void doomed?.terminate();
        doomed = undefined;
        return answer.call(this, question);
      };

      const strike = (dice: Dice) => {
        if (dice.below(3) === 0) return void (doomed = dice.oneOf([...workers.alive]));
        const ours = descendants().filter(
          ({ pid }) => !bystanders.some((other) => other.pid === pid),
        );
        if (ours.length > 0) killIfThere(dice.oneOf(ours).pid);
      };

      try {
        const right = [];
        let lasts = 0;
        for (const submission of submissions) {
          const started = performance.now();
          right.push(await grader.grade(exercise, submission));
          lasts = performance.now() - started;
        }
        expect(right[0].score).to.equal(right[0].max);

        for (let round = 0; round < ROUNDS; round++) {
          const dice = new Dice(id, language.id, round);
          const which = round % submissions.length;
          const most = dice.oneOf([1, 2, 4, 12]);
          let isOver = false;
          const grading = grader.grade(exercise, submissions[which]).finally(() => (isOver = true));
          // An early strike finds the compiler at work, or the agent starting.
          for (let strikes = 0; strikes < most && !isOver; strikes++) {
            await Promise.race([grading, sleep(dice.below(dice.oneOf([80, lasts / 3, lasts])))]);
            // A strike after the end would count against the next round's three tries.
            if (!isOver) strike(dice);
          }
          const { score, reason, cases } = await grading;
          doomed = undefined;
          const why = `round ${round}: ${JSON.stringify(cases.filter(({ status }) => status !== 'passed'))}`;
          expect(score, why).to.be.oneOf([right[which].score, null]);
          expect(reason ?? '', why).not.to.include('Katabook failed');
          // Everything is tried three times.
          if (most < 3) expect(score, `round ${round}: ${reason}`).not.to.equal(null);
        }
      } finally {
        Supervisor.prototype.answer = answer;
        workers.stop();
        await grader.close();
      }
    });
  }
});
