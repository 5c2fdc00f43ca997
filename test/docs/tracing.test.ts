import { expect } from 'chai';
import { katabook } from '../support/cli';
import { folderWith } from '../support/files';
import { needs } from '../support/needs';
import { blocksIn, commandsIn, follow, page } from './support';

describe('the pages on tracing', () => {
  needs('java');

  it('show what their commands print', async () => {
    const cwd = folderWith({
      'exercises/digits/exercise.yaml': 'languages: { java: { files: [Digits.java] } }',
      'fixtures/digits/cases.yaml':
        '- { name: Sums, call: Digits.sum, rows: [{ args: [0], returns: 0 }, { args: [98765432], returns: 44 }] }',
    });
    const [example, rest] = page('docs/tracing.md').split('## Choose what to trace');
    await follow(example, cwd, {});

    const [unfolded] = commandsIn(rest);
    const { stdout } = await katabook(unfolded, { cwd });
    expect(stdout.match(/n \/= 10/g)).to.have.length(7);
    expect(stdout).not.to.include('folded');

    const reference = page('docs/reference/traces.md');
    const [asJson] = commandsIn(reference);
    const shown = JSON.parse(
      blocksIn(reference).find(({ language }) => language === 'json').content,
    );
    const printed = (await katabook(asJson, { cwd })).json();
    expect({ ...printed, steps: printed.steps.slice(0, 1) }).to.deep.include(shown);
  });
});
