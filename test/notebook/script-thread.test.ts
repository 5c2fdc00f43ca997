import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { languageById } from '../../graders/languages';
import { ScriptCells } from '../../graders/notebook/script-cells';
import type { BuiltCode } from '../../graders/notebook/built-code';
import { courseWith } from '../support/grade';

describe("the thread that runs a notebook's cells", () => {
  it('is never ended while it loads, which can abort Node 20', async () => {
    const course = courseWith({
      exercise: 'languages: { typescript: { files: [Main.ts] } }',
      cases: '- { name: Style, manual: true }',
    });
    const exercise = await readExercise(course, 'sample');
    const work = { exercise, language: languageById('typescript') } as BuiltCode;
    const events: string[] = [];
    const { terminate } = Worker.prototype;
    // It still ends, since it has been asked to.
    Worker.prototype.terminate = async () => events.push('ended by force');
    try {
      await nextTurn();
      const cells = new ScriptCells(work, 1, async () => ({ stdout: '', stderr: '' }));
      const loading = cells.thread.ready.then(() => events.push('loaded'));
      const closing = cells.close();
      // Timers come before messages, so this stands for a machine too slow to load it in time.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
      await Promise.all([loading, closing]);
    } finally {
      Worker.prototype.terminate = terminate;
    }
    expect(events[0]).to.equal('loaded');
  });
});
