import { join } from 'node:path';
import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { Grader } from '../../graders/engine/grader';
import { folderWith, REPOSITORY, writeFiles } from '../support/files';
import { needs } from '../support/needs';
import { jarOf } from './jar';
import { filesIn, page } from './support';

/** Each recipe's class, and a slip in it that the recipe must catch. */
const RECIPES: Record<string, [name: string, right: string, wrong: string]> = {
  rotate: ['Rotator', 'items.clone();', 'items; items = items.clone();'],
  totals: ['Totals', 'Integer::sum', 'Integer::max'],
  guess: ['Guess', 'guess < secret', 'guess < secret == args.length > 0'],
  gravity: ['Gravity', '(distance * distance)', 'distance'],
  'sorted-bag': ['SortedBag', 'items.sort(order)', 'items.sort(null)'],
};

describe('the recipes, in Java,', () => {
  needs('java');
  const grader = new Grader({ jobs: 1 });
  after(() => grader.close());

  let course: string;
  before(() => {
    const settings = Object.entries(RECIPES).map(([id, [name]]) => [
      `exercises/${id}/exercise.yaml`,
      `languages: { java: { files: [${name}.java] } }`,
    ]);
    course = folderWith(Object.fromEntries(settings));
    writeFiles(course, {
      ...filesIn(page('docs/recipes.md')),
      'exercises/gravity/physics.jar': jarOf(
        join(REPOSITORY, 'test/data/recipes/physics/Constants.java'),
      ),
    });
  });

  for (const [id, [name, right, wrong]] of Object.entries(RECIPES)) {
    it(`give right code full marks for ${id}, and catch a slip`, async () => {
      const exercise = await readExercise(course, id);
      const source = page(`test/data/recipes/${name}.java`);
      const grade = (text: string) =>
        grader.grade(exercise, {
          student: { id: 'student', name: 'student' },
          files: [{ path: `${name}.java`, bytes: Buffer.from(text) }],
          notes: [],
        });

      const good = await grade(source);
      expect(good.score, JSON.stringify(good.cases)).to.equal(good.max);
      const bad = await grade(source.replace(right, wrong));
      expect(bad.compileErrors).to.deep.equal([]);
      expect(bad.score).to.be.below(bad.max);
    });
  }
});
