import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { java } from '../../graders/languages/java';
import { tokenize } from '../../graders/languages/java/build/source/tokens';
import type { Toolchain } from '../../graders/languages/language';
import { openSandbox } from '../../graders/sandbox';
import type { Sandbox } from '../../graders/sandbox/sandbox';
import { REPOSITORY } from '../support/files';
import { needs } from '../support/needs';
import { measureProgram, missedIn, sample, workOf } from './java-coverage-support';
import { newestJdk } from './java-newest-jdk';

describe('Coverage of Java on the newest JDK', function () {
  needs('java');
  this.timeout(20 * 60_000);
  let tools: { sandbox: Sandbox; toolchain: Toolchain };
  before(async () => {
    const chosen = process.env.KATABOOK_JAVA;
    process.env.KATABOOK_JAVA = chosen ?? newestJdk();
    const sandbox = await openSandbox();
    tools = { sandbox, toolchain: await java.open(sandbox) };
    if (chosen === undefined) delete process.env.KATABOOK_JAVA;
  });
  after(() => tools?.toolchain.close());

  for (const name of ['Tricky', 'Newest']) {
    it(`changes nothing in ${name}.java, and counts nothing that the compiler adds`, async () => {
      const { maps, errors, notes, outcome } = await measureProgram(
        tools,
        sample(`${name}.java`),
        name,
      );
      expect({ errors, notes, outcome }).to.deep.equal({
        errors: [],
        notes: [],
        outcome: { reply: { exited: 0 } },
      });
      expect(missedIn(maps[0])).to.deep.equal([]);
      expect(Object.keys(maps[0].s).length).to.be.above(20);
    });
  }

  it("finds a place for every counter in Katabook's own Java", async () => {
    const home = join(REPOSITORY, 'graders/languages/java');
    const files = ['agent', 'agent/hooks', 'build/compiler'].flatMap((folder) =>
      readdirSync(join(home, folder))
        .filter((name) => name.endsWith('.java'))
        .map((name) => {
          const text = readFileSync(join(home, folder, name), 'utf8');
          const path = `own/${folder.replace('build/', '')}/${name}`;
          return [path, text.replaceAll('katabook.', 'own.')];
        }),
    );
    const { errors, notes, unmeasured, measured } = await tools.toolchain.buildForCoverage(
      ...workOf(Object.fromEntries(files)),
    );
    expect([...errors, ...notes, ...unmeasured]).to.deep.equal([]);
    expect(measured).to.have.length(files.length);
  });

  it('measures a file with any one token left out, on lines that it has', async () => {
    const text = readFileSync(join(REPOSITORY, 'solutions/mind-game/java/Board.java'), 'utf8');
    const others = Object.fromEntries(
      ['Tile.java', 'FixdLenStringList.java'].map((name) => [
        name,
        readFileSync(join(REPOSITORY, 'solutions/mind-game/java', name), 'utf8'),
      ]),
    );
    for (const { start, end } of fc.sample(fc.constantFrom(...tokenize(text)), {
      seed: 6,
      numRuns: 30,
    })) {
      const damaged = text.slice(0, start) + text.slice(end);
      const { unmeasured, measured } = await tools.toolchain.buildForCoverage(
        ...workOf({ 'Board.java': damaged, ...others }),
      );
      const lines = Object.values(measured[0].map.statementMap).map(({ start }) => start.line);
      expect(unmeasured, damaged).to.deep.equal([]);
      expect(lines.length, damaged).to.be.within(20, 45);
      for (const line of lines) expect(damaged.split('\n')[line - 1], damaged).to.match(/\w/);
    }
  });
});
