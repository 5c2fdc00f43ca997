import { expect } from 'chai';
import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tokenize } from '../../graders/languages/java/build/source/tokens';
import { REPOSITORY } from '../support/files';
import { assignment, gradeAssignment } from '../support/grade';
import { needs } from '../support/needs';

const SLIPS = 40;
const SEED = Number(process.env.SEED ?? 1);

/** One slip of the hand, at a token. */
const CHANGES: Record<string, (token: string) => string> = {
  dropped: () => '',
  misspelled: (token) => `${token}x`,
  'followed by }': (token) => `${token} }`,
  'followed by {': (token) => `${token} {`,
  'followed by a quote': (token) => `${token} "`,
};

describe('A Java reference with one slip', function () {
  needs('java');
  this.timeout(30 * 60_000);

  for (const id of ['solitaire', 'chess', 'string-list', 'word-scramble']) {
    it(`${id}: is graded, and nothing that still runs behaves differently`, async () => {
      const folder = join(REPOSITORY, 'solutions', id, 'java');
      const { languages, cases } = await assignment(id);
      const { files } = languages.java!;
      const reference = Object.fromEntries(
        readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]),
      );
      const slip = fc.tuple(
        fc.constantFrom(...files),
        fc.nat(),
        fc.boolean(),
        fc.constantFrom(...Object.keys(CHANGES)),
      );
      const wrong: string[] = [];
      let broken = 0;
      for (const [file, pick, atBrace, change] of fc.sample(fc.noBias(slip), {
        seed: SEED,
        numRuns: SLIPS,
      })) {
        const text = reference[file]!.toString();
        const tokens = tokenize(text).filter((token) => !atBrace || '{}'.includes(token.text));
        const { start, end, line, text: old } = tokens[pick % tokens.length]!;
        const changed = text.slice(0, start) + CHANGES[change]!(old) + text.slice(end);
        const result = await gradeAssignment(id, { ...reference, [file]: Buffer.from(changed) });
        const where = `${file}:${line} ${old} ${change}`;
        // Java 25 runs a main that has lost one of its modifiers.
        const isNewer =
          /^(public|static)$/.test(old) && /has a main method/.test(result.reason ?? '');
        if (result.status !== 'graded' && !isNewer) wrong.push(`${where}: ${result.reason}`);
        // A misspelled declaration is another program, and so is a slip that compiles.
        const isRenamed =
          change === 'misspelled' && !/^(public|class|int|void|return|new)$/.test(old);
        if (isRenamed || !result.compileErrors.some((error) => error.file === file)) continue;
        broken++;
        const odd = result.cases
          .filter((_, index) => cases[index]!.kind !== 'rule')
          .flatMap(({ parts }) => parts)
          .find(({ status }) => !['passed', 'not-compiled', 'blocked'].includes(status));
        if (odd) wrong.push(`${where}: ${odd.name} was ${odd.status}: ${odd.message}`);
      }
      expect(wrong).to.deep.equal([]);
      expect(broken).to.be.above(SLIPS / 4);
    });
  }
});
