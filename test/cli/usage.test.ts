import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { COMMANDS } from '../../graders/cli/cli';
import { parseCommandLine } from '../../graders/cli/parse';
import { katabook } from '../support/cli';
import { folderWith, REPOSITORY } from '../support/files';

/** As a shell would split a line that has only double quotes, up to any redirection. */
const wordsOf = (line: string) =>
  [...line.replace(/ >.*/, '').matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);

describe('a command line that is wrong', () => {
  for (const [line, message] of Object.entries({
    '': /Name a command/,
    chek: /Did you mean check/,
    zzzzzzzz: /no command "zzzzzzzz"/,
    'list --colour': /no option --colour\.\n"katabook list --help"/,
    'check chess --wach': /no option --wach\. Did you mean --watch\?/,
    'check chess --sandbox': /Did you mean --no-sandbox\?/,
    'check chess --no-reveal': /no option --no-reveal/,
    'grade chess x --out y --dryRun': /Did you mean --dry-run\?/,
    'worker --qeue=x': /no option --qeue\. Did you mean --queue\?/,
    check: /missing: katabook check <id> \[path\]/,
    'check chess my work': /"work" is one word too many/,
    'check chess -- docs': /nothing after "--"/,
    'pack chess': /Give --for and --out\./,
    'pack chess --out a.zip --for': /--for needs a value/,
    'pack chess --out a.zip --for me': /--for cannot be "me"\. Give one of "student"/,
    'grade chess x --out y --due 1 --due 2': /--due is given twice/,
    'list --course . --course .': /--course is given twice/,
    'run chess --json': /has no --json/,
    'check ches x': /Did you mean "chess"/,
    'check chess': /course itself/,
    'check chess nowhere': /nowhere cannot be read: it does not exist/,
    'check chess docs --language cobol': /no language "cobol"/,
    'check chess docs --file Rook': /NAME=PATH/,
    'list --course docs': /not a course/,
  })) {
    it(`exits with 2 for "${line}"`, async () => {
      const { status, stdout, stderr } = await katabook(wordsOf(line));
      expect([status, stdout]).to.deep.equal([2, '']);
      expect(stderr)
        .to.match(message)
        .and.not.match(/^\s+at /m);
    });
  }
});

describe('the help', () => {
  for (const command of COMMANDS) {
    it(`of "${command.name}" ends with examples, and each of them parses`, async () => {
      const { status, stdout } = await katabook([command.name, '--help']);
      const examples = stdout.split('\nExamples:\n')[1].match(/(?<=^ {2}katabook ).*/gm);
      expect([status, examples.length > 0]).to.deep.equal([0, true]);
      for (const example of examples) {
        const request = parseCommandLine(wordsOf(example), COMMANDS);
        expect(request, example).to.have.property('command', command);
        const { id, case: cases = [] } = request['given'];
        if (id && command.positionals.id?.offers) {
          const rubric = readFileSync(join(REPOSITORY, 'fixtures', id, 'cases.yaml'), 'utf8');
          for (const name of [cases].flat()) expect(rubric).to.include(`name: ${name}\n`);
        }
      }
    });
  }

  it('prints the version', async () => {
    expect(await katabook(['--version'])).to.include({
      status: 0,
      stdout: `${require('../../package.json').version}\n`,
    });
  });

  it('loads none of the engine, and prints no warning', () => {
    const script = `
      process.on('exit', () => console.log(JSON.stringify(Object.keys(require.cache))));
      process.argv = ['node', 'main', '--help'];
      require('./graders/cli/main.ts');`;
    const { stdout, stderr } = spawnSync(
      process.execPath,
      ['-r', './scripts/register.js', '-e', script],
      { cwd: REPOSITORY, encoding: 'utf8' },
    );
    const loaded: string[] = JSON.parse(stdout.trim().split('\n').at(-1));
    const folders = loaded.flatMap((path) => /graders[\\/](\w+)/.exec(path)?.[1] ?? []);
    expect([...new Set(folders)]).to.have.members(['cli', 'course', 'model', 'reports', 'system']);
    expect(loaded.filter((path) => /node_modules.(zod|yaml|luxon|cli-table3)/.test(path))).to.be
      .empty;
    expect(stderr.replace(/^.*(ExperimentalWarning|--trace-warnings).*\n/gm, '')).to.equal('');
  });
});

describe('a suggested command', () => {
  it('starts as its pack does, where the pack carries the engine', () => {
    const main = join(REPOSITORY, 'graders/cli/main.ts');
    const cwd = folderWith({
      katabook: `require(${JSON.stringify(main)});`,
      '.katabook/dist/cli/main.js': '',
      'exercises/.keep': '',
    });
    const register = join(REPOSITORY, 'scripts/register.js');
    const { stdout } = spawnSync(process.execPath, ['-r', register, 'katabook', 'list'], { cwd });
    expect(String(stdout)).to.include('\n  node katabook new my-exercise\n');
  });
});
