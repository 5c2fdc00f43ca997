// What `npm pack` makes, installed in a project. It needs the registry. .ci/run runs it too.
import { expect } from 'chai';
import { listExercises } from '../../graders/course/course';
import { withoutNamespaces } from '../sandbox/no-namespaces';
import { REPOSITORY, writeFiles } from '../support/files';
import { needs } from '../support/needs';
import { expectCommandsWork } from './commands';
import { installLocally, openFolders, pack, run, SHELL } from './support';

const NEEDED = [
  /^(package\.json|README\.md|CHANGELOG\.md|LICENSE)$/,
  /^dist\/.*\.(js|d\.ts|json|wasm|css|java|py|pl|c)$/,
  /^dist\/LICENSES\.txt$/,
  /^docs\/(reference\/)?[^/]+\.md$/,
  /^schemas\/[^/]+\.json$/,
  /^(exercises|solutions|fixtures|examples)\/.*\.(yaml|md|ts|java|py|ipynb|csv|out|xml|zip|lock\.json)$/,
];

describe('the packed file', function () {
  this.timeout(600_000);
  const folder = openFolders();
  let paths: string[];
  let project: string;
  let command: string;

  before(() => {
    const packed = pack(REPOSITORY, folder('packed'));
    paths = packed.paths;
    project = folder('project');
    command = installLocally(packed.file, project);
  });

  it('holds only the engine, the bundled course, the schemas and the text of the manual', () => {
    expect(paths.filter((path) => !NEEDED.some((kind) => kind.test(path)))).to.deep.equal([]);
  });

  it('has types that need no other install, and no declaration that they do not reach', () => {
    const uses = `
      import { listExercises, type Result } from 'katabook';
      import { expect } from 'katabook/checks';
      export const score = (result: Result): number | null => result.score;
      // @ts-expect-error: it takes a path
      listExercises(1);
      // @ts-expect-error: chai has no such word
      expect(1).to.eqal(1);`;
    writeFiles(project, { 'required.cts': uses, 'imported.mts': uses });
    const tsc = [require.resolve('typescript/bin/tsc'), '--noEmit', '--strict', '--listFiles'];
    const files = ['--module', 'nodenext', '--target', 'es2023', 'required.cts', 'imported.mts'];
    const read = run(process.execPath, [...tsc, ...files], { cwd: project });
    expect(read.match(/(?<=node_modules\/katabook\/)dist\/.*/g)).to.have.members(
      paths.filter((path) => path.endsWith('.d.ts')),
    );
  });

  it('gives the same names to require and to import, and grades through them', () => {
    const script = `
      import * as imported from 'katabook';
      import { createRequire } from 'node:module';
      const required = createRequire(import.meta.url)('katabook');
      const lacking = Object.keys(required).filter((name) => imported[name] !== required[name]);

      const { BUNDLED_COURSE, openGrader, readExercise } = imported;
      const exercise = await readExercise(BUNDLED_COURSE, 'string-list');
      const grader = openGrader(BUNDLED_COURSE);
      const { score } = await grader.grade(exercise, BUNDLED_COURSE + '/solutions/string-list/typescript');
      await grader.close();
      console.log(JSON.stringify({ lacking, score }));`;
    writeFiles(project, { 'grade.mjs': script });
    const printed = run(process.execPath, ['grade.mjs'], { cwd: project });
    expect(JSON.parse(printed)).to.deep.equal({ lacking: [], score: 10 });
  });

  it('passes its self-test, with a sandbox, where namespaces are refused', () => {
    needs('landlock');
    const [program, ...args] = [...withoutNamespaces(), command, 'doctor', '--self-test', '--json'];
    const { sandbox, selfTest } = JSON.parse(run(program, args, { cwd: project }));
    expect(sandbox.name).to.equal('landlock');
    expect([...new Set(selfTest.verdicts.map(({ outcome }) => outcome))]).to.eql(['right']);
  });

  it('traces, hands in, grades a download into its gradebook, and marks', () => {
    needs('java', 'python');
    return expectCommandsWork(command, { cwd: folder('course'), env: SHELL });
  });

  it('verifies the bundled assignments, in all three languages', () => {
    needs('java', 'python');
    const { exercises } = JSON.parse(
      run(command, ['verify', '--strict', '--json'], { cwd: project }),
    );
    expect(exercises).to.have.length(listExercises(REPOSITORY).length);
  });
});
