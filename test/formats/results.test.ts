import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import type { Result } from '../../graders';
import { needs } from '../support/needs';
import { copyOfStored, digestOf, STORED } from './stored';

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));
const stored = readJson(join(STORED, 'results', 'results.json'));
const scoresOf = (results: Result[]) => results.map(({ score }) => score);

/** Of students 101 to 108. The second has 17, but was once given 19. */
const SCORES = [21, 19, 20.5, 20, null, 10, null, null];

/** Sentences may be reworded, and these others depend on the release or the machine. */
const MAY_DIFFER = /^(message|reason|notes|katabook|runtime|exercise|sandbox)$/;

/** Every stored key with its value, or with its type where the value may differ. */
function cacheKeyOf(value: unknown, path = '', key = ''): string[] {
  if (key === 'coverage') return [];
  if (MAY_DIFFER.test(key)) return [`${path}: ${value === null ? null : typeof value}`];
  if (typeof value !== 'object' || value === null) return [`${path} = ${JSON.stringify(value)}`];
  return Object.entries(value).flatMap(([name, inner]) =>
    cacheKeyOf(inner, `${path}/${name}`, name),
  );
}

describe('a stored results folder and marks of format 1', () => {
  needs('bubblewrap');
  describe('regraded whole, in all three languages', () => {
    needs('java', 'python');
    let copy: ReturnType<typeof copyOfStored>, run;
    before(async () => {
      copy = copyOfStored();
      run = (await copy.grade('--never-lower')).json();
    });

    it('give every student the stored score, with the one that was kept', () => {
      expect(scoresOf(stored.submissions)).to.eql(SCORES);
      expect(scoresOf(run.submissions)).to.eql(SCORES);
    });

    it('write a results file that still says all that the stored one did', () => {
      const now = new Set(cacheKeyOf(readJson(copy.path('results/results.json'))));
      expect(cacheKeyOf(stored).filter((fact) => !now.has(fact))).to.eql([]);
    });

    it('write the same gradebook', () => {
      expect(readFileSync(copy.path('results/gradebook.csv'), 'utf8')).to.equal(
        readFileSync(join(STORED, 'results', 'gradebook.csv'), 'utf8'),
      );
    });

    it('know the submission that a mark was made on', () => {
      expect(run.concerns.filter(({ student }) => student?.id === '101')).to.eql([]);
    });

    it('take the old cache for a miss, and then use their own', async () => {
      expect((await copy.grade()).json().changes).to.containSubset([{ after: 19, wouldBe: 17 }]);
      const again = (await copy.grade('--forget', 'never-lower')).json();
      // Four different programs were handed in, and twelve cases run code or read it.
      expect(run.casesRun).to.be.at.least(4 * 12);
      expect(again.casesRun).to.equal(0);
      expect(again.changes)
        .to.have.length(1)
        .and.containSubset([{ before: 19, after: 17 }]);
    });
  });

  it('take a new mark, and a regrade of that student alone, with nobody lost', async () => {
    const { path, run, grade } = copyOfStored();
    const mark = [
      '--case',
      'Style',
      '--points',
      '1',
      '--by',
      'First marker',
      '--results',
      'results',
    ];
    const { status, stderr } = await run('override', 'tally', '105', ...mark);
    expect(status, stderr).to.equal(0);
    expect(readFileSync(path('course/marks/tally/first-marker.csv'), 'utf8')).to.include(
      `105,Style,1,,,First marker,${stored.submissions[4].provenance.submission}`,
    );

    await grade('--only', '105');
    const { submissions } = readJson(path('results/results.json'));
    expect(scoresOf(submissions)).to.eql(SCORES.with(4, 19));
    expect(submissions.toSpliced(4, 1)).to.eql(stored.submissions.toSpliced(4, 1));
    expect(readFileSync(path('results/feedback/101.txt'), 'utf8')).to.include('21 / 20');
    expect(
      readFileSync(path('results/gradebook.csv'), 'utf8').match(/Placeholder/g),
    ).to.have.length(6);
  });

  it('are refused, and left alone, once the results are of a later format', async () => {
    const { path, run, grade } = copyOfStored();
    writeFileSync(path('results/results.json'), JSON.stringify({ ...stored, format: 2 }));
    const before = digestOf(path('.'));
    for (const { status, stderr } of [
      await grade(),
      await run('override', 'tally', '105', '--points', '1', '--results', 'results'),
    ]) {
      expect(status).to.equal(2);
      expect(stderr).to.match(/results\.json .*format/s);
    }
    expect(digestOf(path('.'))).to.equal(before);
  });

  it('are refused once the marks have a column of a later release', async () => {
    const { path, grade } = copyOfStored();
    writeFileSync(path('course/marks/tally/later.csv'), 'student,points,multiplier\n107,5,2\n');
    const { status, stderr } = await grade();
    expect(status).to.equal(2);
    expect(stderr).to.match(/later\.csv.*multiplier/s);
  });
});
