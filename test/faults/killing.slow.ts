import { expect } from 'chai';
import { setTimeout as sleep } from 'node:timers/promises';
import { readMistakes, readReference } from '../../graders/course/solutions';
import { Grader } from '../../graders/grading/grader';
import { killIfThere } from '../../graders/sandbox/child';
import { REPOSITORY } from '../support/files';
import { assignment } from '../support/grade';
import { Dice } from './dice';
import { inEachLanguage } from './support';
import { descendants, watchWorkers } from './victims';

const ROUNDS = Number(process.env.ROUNDS ?? 25);

inEachLanguage('Killing at random moments, under bubblewrap', (language) => {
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

      const strike = (dice: Dice) => {
        if (dice.below(3) === 0) return void dice.oneOf([...workers.alive])?.terminate();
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

        let graded = 0;
        for (let round = 0; round < ROUNDS; round++) {
          const dice = new Dice(id, language.id, round);
          const which = round % submissions.length;
          let isOver = false;
          const grading = grader.grade(exercise, submissions[which]).finally(() => (isOver = true));
          // The first strike comes early, while the compiler works and the agent starts.
          for (let strikes = 0; strikes < 12 && !isOver; strikes++) {
            await Promise.race([
              grading,
              sleep(dice.below(dice.oneOf(strikes ? [40, lasts / 3] : [80]))),
            ]);
            strike(dice);
          }
          const { score, reason, cases } = await grading;
          const why = `round ${round}: ${JSON.stringify(cases.filter(({ status }) => status !== 'passed'))}`;
          expect(score, why).to.be.oneOf([right[which].score, null]);
          expect(reason ?? '', why).not.to.include('Katabook failed');
          if (score !== null) graded++;
        }
        expect(graded, 'rounds that recovered').to.be.at.least(ROUNDS / 3);
      } finally {
        workers.stop();
        await grader.close();
      }
    });
  }
});
