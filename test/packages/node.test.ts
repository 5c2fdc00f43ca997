import { expect } from 'chai';
import { failuresOf, gradeIn, lockedCourse, partsOf } from './support';

const WORDS = `
  import _, { chunk } from 'lodash';
  import { kebabCase } from 'change-case';
  export const all = (text: string) => [_.upperCase(text), kebabCase(text), chunk([1, 2], 1), require('lodash/sum')([1, 2])];
  export const next = () => _.uniqueId();
  export const id = async () => (await import('nanoid')).nanoid();
  if (require.main === module) console.log('Hello,', require('lodash').capitalize(require('fs').readFileSync(0, 'utf8').trim()));
`;

describe("npm's packages", function () {
  this.timeout(600_000);

  it('load in either module format and every kind of case, afresh for each part', async () => {
    const course = lockedCourse('utilities', {
      cases: `
        - { name: All, call: Words.all, rows: [{ args: [aB], returns: [A B, a-b, [[1], [2]], 3] }] }
        - { name: Fresh, call: Words.next, rows: [{ args: [], returns: '1' }, { args: [], returns: '1' }] }
        - { name: Program, run: Words, stdin: al, stdout: 'Hello, Al' }
        - { name: Suite, suite: { typescript: { file: words.spec.ts } } }`,
      fixtures: {
        'words.spec.ts': `
          import { expect } from 'chai';
          import { isEqual } from 'lodash';
          import { next } from './Words';
          it('counts', () => expect(isEqual([next(), next()], ['1', '2'])).to.equal(true));`,
      },
      course: { 'solutions/sample/typescript/Words.ts': WORDS },
    });
    const own = { 'node_modules/lodash/index.js': 'throw new Error("the student\'s copy")' };
    const result = await gradeIn(course, { 'Words.ts': WORDS, ...own });
    expect(failuresOf(result)).to.eql([]);
    expect(partsOf(result)).to.have.length(5);
    expect(result.notes.join()).not.to.match(/imports/);
    expect(result).not.to.have.property('missingPackages');
  });

  it('draw from the seed', async () => {
    const course = lockedCourse('utilities', {
      cases: '- { name: Id, call: Words.id, rows: [{ args: [], returns: a }] }',
    });
    const drawn = async () => partsOf(await gradeIn(course, { 'Words.ts': WORDS }))[0].actual;
    expect(await drawn())
      .to.match(/^"[\w-]{21}"$/)
      .and.equal(await drawn());
  });
});
