// Each way to install, then used read-only by an ordinary user. It needs the registry and micromamba.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { writeFiles } from '../support/files';
import { needs } from '../support/needs';
import { expectCommandsWork } from './commands';
import {
  cloneInto,
  installGlobally,
  installLocally,
  npm,
  openFolders,
  pack,
  run,
  SHELL,
} from './support';

const LANGUAGES = ['java', 'python', 'typescript'];
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

const cell = (kind: string, code: string) =>
  `\`\`\`${kind} kata\n${code}\n\`\`\`\n\n\`\`\`output\n3\n\`\`\`\n\n`;
const NOTEBOOK =
  cell('ts', 'Adder.add(1, 2);') +
  cell('java', 'System.out.println(1 + 2);') +
  cell('python', 'print(1 + 2)') +
  '```check kata\nAdds two numbers\n```\n';

describe('an install, in all three languages', function () {
  needs('java', 'python', 'bubblewrap');
  this.timeout(600_000);
  const folder = openFolders();
  const nodes = { 'this Node': dirname(process.execPath), 'the newest Node': '' };
  type NodeName = keyof typeof nodes;
  const pathWith = (node: NodeName) => nodes[node] + delimiter + process.env.PATH;
  let clone: string;
  let url: string;
  let file: string | undefined;
  let home: string;
  let count = 0;

  function writableFolder(name: string): string {
    const made = folder(`${name} ${++count}`);
    chmodSync(made, 0o777);
    return made;
  }

  /** The command, as an ordinary user runs it in a course that they have just made with it. */
  function inNewCourse(command: string, node: NodeName, HOME: string | undefined) {
    const course = writableFolder('course');
    const options = { ...NOBODY, cwd: course, env: { PATH: pathWith(node), HOME } };
    const katabook = (...args: string[]) => JSON.parse(run(command, [...args, '--json'], options));
    katabook('init');
    katabook('new', 'adder', ...LANGUAGES.flatMap((language) => ['--language', language]));
    writeFiles(course, { 'exercises/adder/adder.kata.md': NOTEBOOK });
    return { course, katabook, options };
  }

  function expectGradesAClass({ course, katabook }: ReturnType<typeof inNewCourse>) {
    katabook('grade', 'adder', 'solutions/adder', '--out', 'results');
    const { submissions } = JSON.parse(readFileSync(join(course, 'results/results.json'), 'utf8'));
    expect(
      submissions.map(({ language, score, sandbox }) => [language, score, sandbox]),
    ).to.deep.equal(LANGUAGES.map((language) => [language, 10, 'bubblewrap']));
    expect(readFileSync(join(course, 'results/report.html'), 'utf8')).to.include('<script');
  }

  function expectWorks(command: string, node: NodeName) {
    const place = inNewCourse(command, node, home);
    const { katabook } = place;
    expect(katabook('verify', '--strict').ok).to.equal(true);
    expectGradesAClass(place);
    for (const language of LANGUAGES) {
      const work = `solutions/adder/${language}`;
      expect(katabook('check', 'adder', work)).to.include({ language, score: 10 });
      const { coverage } = katabook('coverage', 'adder', work, '--out', `coverage/${language}`);
      expect(coverage.lines.covered).to.be.above(0);
      const { cells } = katabook('notebook', 'exercises/adder/adder.kata.md', work);
      const passed = cells.filter(({ outcome }) => outcome.status === 'passed');
      expect(passed, language).to.have.length(language === 'typescript' ? 2 : 3);
    }
  }

  before(() => {
    const newest = join(folder('node'), 'newest');
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    run('micromamba', ['create', '--quiet', '--yes', '--prefix', newest, ...channel, 'nodejs']);
    nodes['the newest Node'] = join(newest, 'bin');
    clone = cloneInto(folder('clone'));
    url = `git+${pathToFileURL(clone)}`;
    home = writableFolder('home');
  });

  const packed = () => (file ??= pack(clone, folder('packed')).file);
  const WAYS: Record<string, (into: string) => string> = {
    'of the packed file, in a project': (into) => installLocally(packed(), into),
    'of the packed file, global': (into) => installGlobally(packed(), into),
    'from git, in a project': (into) => installLocally(url, into),
    'from git, global': (into) => installGlobally(url, into, '--install-links'),
  };
  const commands = new Map<string, string>();

  function installed(way: string): string {
    if (!commands.has(way)) {
      const into = folder(way);
      commands.set(way, WAYS[way](into));
      run('chmod', ['-R', 'a-w', into]);
    }
    return commands.get(way);
  }

  for (const node of Object.keys(nodes) as NodeName[]) {
    for (const way of Object.keys(WAYS))
      it(`${way}, works on ${node}`, () => expectWorks(installed(way), node));

    it(`packs an engine for students that works on ${node}`, () => {
      const command = installed('of the packed file, global');
      const { course, katabook, options } = inNewCourse(command, node, home);
      katabook('pack', 'adder', '--for', 'student', '--engine', '--out', 'adder.zip');
      const unpacked = writableFolder('unpacked');
      const files = unzipSync(readFileSync(join(course, 'adder.zip')));
      writeFiles(unpacked, files);
      const launcher = Object.keys(files).find((path) => /^([^/]+\/)?katabook$/.test(path));
      const check = ['katabook', 'check', 'adder', join(course, 'solutions/adder/typescript')];
      const cwd = dirname(join(unpacked, launcher));
      const { cases } = JSON.parse(run('node', [...check, '--json'], { ...options, cwd }));
      expect(cases.find(({ name }) => name === 'Prints the sum').status).to.equal('passed');
    });
  }

  it('from git, traces, hands in, grades a download into its gradebook, and marks', () => {
    const env = { PATH: pathWith('this Node'), HOME: home };
    const options = { ...NOBODY, cwd: writableFolder('course'), env };
    return expectCommandsWork(installed('from git, in a project'), options);
  });

  for (const [state, HOME] of [
    ['unset', undefined],
    ['not writable', '/'],
  ]) {
    it(`grades a class when HOME is ${state}`, () =>
      expectGradesAClass(inNewCourse(installed('of the packed file, global'), 'this Node', HOME)));
  }

  it('says what a global install from git needs', () => {
    const args = ['install', '--global', '--prefer-offline', '--prefix', folder('refused'), url];
    const { status, stderr } = spawnSync('npm', args, { env: SHELL, encoding: 'utf8' });
    expect(status).to.equal(1);
    expect(stderr).to.include('Add --install-links');
  });

  it('is not needed for npm start in a fresh clone, where npm install builds nothing', () => {
    const cwd = cloneInto(folder('fresh clone'));
    const start = ['start', '--', 'string-list', '--language', 'typescript'];
    expect(run('npm', start, { cwd })).to.include('10 / 10');
    npm(cwd, ['install']);
    expect(existsSync(join(cwd, 'dist'))).to.equal(false);
  });
});
