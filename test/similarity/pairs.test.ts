import { expect } from 'chai';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Exercise } from '../../graders/model/exercise';
import { fingerprint } from '../../graders/similarity/fingerprints';
import { findSimilar } from '../../graders/similarity/pairs';
import { hashOf } from '../../graders/system/hash';
import { COPY, idOf, ORIGINAL, solutionOf, STARTER } from '../reports/generated-class';
import { REPOSITORY } from '../support/files';

async function compare(texts: string[], language = 'typescript', starterText = STARTER) {
  const starter = [{ path: 'starter', text: starterText }];
  const works = [];
  for (const [index, text] of texts.entries()) {
    const fingerprints = await fingerprint(language, [{ file: 'file', text }], starter);
    works.push({ ids: [idOf(index)], language, fingerprints });
  }
  const exercise = { languages: { [language]: { starter } } } as unknown as Exercise;
  const found = await findSimilar(exercise, works);
  expect(await findSimilar(exercise, works.toReversed())).to.deep.equal(found);
  return { ...found, who: found.pairs.map(({ sides }) => sides.join(' ')) };
}

const classOf = (size: number, plan = {}) =>
  Array.from({ length: size }, (_, index) => solutionOf(index, plan));
const reference = (path: string) => readFileSync(join(REPOSITORY, 'solutions', path), 'utf8');
const LONG_HELPER = reference('chess/typescript/Rook.ts');

describe('similar pairs', () => {
  it('finds a renamed and reordered copy, and nothing without it, in classes of many sizes', async () => {
    for (const [seed, size] of [12, 13, 20, 30, 45, 60, 200].entries()) {
      const planted = await compare(classOf(size, { seed, planted: true }));
      expect(planted.who, `${size}`).to.deep.equal([`${idOf(ORIGINAL)} ${idOf(COPY)}`]);
      expect((await compare(classOf(size, { seed }))).who, `${size}`).to.deep.equal([]);
    }
  });

  for (const [language, path, comment] of [
    ['java', 'chess/java/Rook.java', '//'],
    ['python', 'chess/python/rook.py', '#'],
    ['typescript', 'chess/typescript/Rook.ts', '//'],
    ['with-no-grammar', 'chess/java/Rook.java', '//'],
  ]) {
    it(`sees through new names, comments and line endings: ${language}`, async () => {
      const original = reference(path);
      const copy = original
        .replace(/\b(\w*[rR]ow|\w*[cC]ol(umn)?)\b/g, 'my_$1')
        .replaceAll('\n', `\r\n${comment} a remark\r\n`);
      expect(copy).to.include('my_');
      const { pairs } = await compare([original, copy], language, '');
      expect(pairs.map(({ share }) => share > 0.9)).to.deep.equal([true]);
    });
  }

  it('tells who handed in the starter untouched', async () => {
    const { untouched } = await compare([...classOf(2), STARTER.replaceAll('\n', '\r\n')]);
    expect(untouched).to.deep.equal([idOf(2)]);
  });

  it('puts each passage beside its twin', async () => {
    const texts = classOf(12, { planted: true });
    const [{ passages }] = (await compare(texts)).pairs;
    const linesOf = (text: string, { line, endLine }) =>
      text
        .split('\n')
        .slice(line - 1, endLine)
        .join('\n');
    // One for each method, which the copy has in the reverse order.
    const telling = ['=== 6', '** 2', '> 0', '% 2', '97 +', 'while'];
    expect(passages).to.have.length(telling.length);
    passages.forEach(([left, right], index) => {
      expect(linesOf(texts[ORIGINAL], left)).to.include(telling[index]);
      expect(linesOf(texts[COPY], right)).to.include(telling[index]);
    });
  });

  it('ignores the starter, however much of the work it is', async () => {
    const texts = classOf(2).map((text) => LONG_HELPER.repeat(3) + text);
    expect((await compare(texts, 'typescript', '')).who).to.have.length(1);
    expect((await compare(texts, 'typescript', LONG_HELPER)).who).to.deep.equal([]);
    expect((await compare([STARTER, STARTER])).who).to.deep.equal([]);
  });

  it('ignores code that much of the class has, and still finds a copy among it', async () => {
    const texts = classOf(20, { planted: true }).map((text, index) =>
      index % 2 === 0 || index === COPY ? LONG_HELPER.repeat(3) + text : text,
    );
    expect((await compare(texts)).who).to.deep.equal([`${idOf(ORIGINAL)} ${idOf(COPY)}`]);
  });

  it('names any number of copies as one group, though one adds a line', async () => {
    const added = (text: string) => text.replace(/{\n(?= {4})/, '{\n    console.log("here", 1);\n');
    for (const [count, size] of [
      [3, 3],
      [3, 8],
      [5, 30],
      [6, 30],
      [20, 30],
      [30, 30],
    ]) {
      const texts = classOf(size).map((text, index, all) => (index < count ? all[0] : text));
      const { crowds, pairs } = await compare(texts.with(1, added(texts[1])));
      const ids = Array.from({ length: count }, (_, index) => idOf(index));
      expect(crowds, `${count} of ${size}`).to.deep.equal([ids]);
      expect(pairs).to.have.length(count - 1);
      expect(pairs.every(({ passages }) => passages.length > 0)).to.equal(true);
      expect(pairs.at(-1).share).to.be.within(0.9, 0.99);
    }
  });

  it('finds a copy where too many share its code for all of them to be counted', async () => {
    // Every work is 30 of the same 60 blocks, so that each fingerprint has some 400 holders.
    const blocksOf = (work: number) =>
      Array.from({ length: 60 }, (_, block) => ({ block, key: hashOf([work, block]) }))
        .sort((a, b) => (a.key < b.key ? -1 : 1))
        .slice(0, 30)
        .map(({ block }) => block);
    const all = Array.from({ length: 800 }, (_, work) => blocksOf(work));
    all[700] = all[100].with(0, 60);
    const works = all.map((blocks, work) => {
      const hashes = Uint32Array.from({ length: 600 }, (_, at) => 20 * blocks[at % 30] + at / 30);
      const starts = hashes.map((_, at) => 14 * at);
      const lines = new Uint32Array(14 * 600).fill(1);
      const fingerprints = { files: [{ file: 'file', end: lines.length }], lines, hashes, starts };
      return { ids: [idOf(work)], language: 'typescript', fingerprints };
    });
    const exercise = { languages: { typescript: { starter: [] } } } as unknown as Exercise;
    const { pairs } = await findSimilar(exercise, works);
    expect(pairs.map(({ sides }) => sides.flat())).to.deep.equal([[idOf(100), idOf(700)]]);
  });

  it('keeps a pair that shares a part when a third student copies one of them', async () => {
    const texts = classOf(4).map((text, index) =>
      index < 2 ? LONG_HELPER.repeat(3) + text : text,
    );
    expect((await compare(texts)).who).to.deep.equal([`${idOf(0)} ${idOf(1)}`]);
    expect((await compare([...texts, texts[0]])).who).to.have.members([
      `${idOf(0)} ${idOf(1)}`,
      `${idOf(0)} ${idOf(4)}`,
    ]);
  });

  it('accuses nobody of the starter, or of a small exercise that leaves little choice', async () => {
    const fizz = (test: string) => `def fizz(n):
    for i in range(1, n + 1):
        if ${test}:
            print("FizzBuzz")
        elif i % 3 == 0:
            print("Fizz")
        elif i % 5 == 0:
            print("Buzz")
        else:
            print(i)
`;
    const ways = [fizz('i % 15 == 0'), fizz('i % 3 == 0 and i % 5 == 0')];
    const small = Array.from({ length: 30 }, (_, index) => ways[index % 2]);
    expect(await compare(small, 'python', '')).to.deep.include({ crowds: [], pairs: [] });
    const untouched = Array(8).fill(LONG_HELPER);
    expect(await compare(untouched, 'typescript', LONG_HELPER)).to.deep.include({
      crowds: [],
      pairs: [],
    });
  });

  it('says nothing of a few lines that are the same', async () => {
    const text = 'export function double(n: number) {\n  return n * 2;\n}';
    expect((await compare([text, text, ''])).who).to.deep.equal([]);
  });

  it('takes any text, and gives only lines that exist', async () => {
    const pieces = ['"', "'", '/*', '`${', '\n', '\r', '😀', '\0', '{', ')', LONG_HELPER];
    const texts = fc
      .array(fc.constantFrom(...pieces), { maxLength: 8 })
      .map((each) => each.join(''));
    await fc.assert(
      fc.asyncProperty(texts, fc.constantFrom('java', 'python', 'c'), async (text, language) => {
        const lines = text.split(/\r\n?|\n/).length;
        const { pairs } = await compare([text, text], language, '');
        for (const { line, endLine } of pairs.flatMap(({ passages }) => passages.flat()))
          expect(line >= 1 && line <= endLine && endLine <= lines).to.equal(true);
      }),
      { seed: 6, numRuns: 40 },
    );
  });
});
