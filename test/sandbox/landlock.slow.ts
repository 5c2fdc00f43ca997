import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'chai';
import { REPOSITORY } from '../support/files';
import { needs } from '../support/needs';
import { describeIsolation } from './isolation';
import { withoutNamespaces } from './no-namespaces';
import { landlockAt } from './support';

// Ubuntu 24.04's kernel has ABI 4.
[2, 3, 4, 5, 6].map(landlockAt).forEach(describeIsolation);

const LANGUAGES = ['conformance/conformance', 'conformance/functions'];
const OTHERS = [
  'languages/native',
  'cases/tool/tool',
  'cases/tool/recipes',
  'cases/suite',
  'runners/runners',
  'packages/node',
  'packages/course',
  'engine/trace',
  'sandbox/landlock',
];

for (const [abi, files] of [
  ['', [...LANGUAGES, ...OTHERS]],
  ['1', LANGUAGES],
] as const) {
  describe(`Landlock ${abi ? `at ABI ${abi}` : 'at its newest'}, where namespaces are refused`, function () {
    needs('landlock', 'java', 'python', 'cc');
    this.timeout(60 * 60_000);

    function run(...args: string[]) {
      const [program, ...rest] = [...withoutNamespaces(), process.execPath, ...args];
      const env = { ...process.env, KATABOOK_LANDLOCK_ABI: abi };
      const { status, stdout, stderr } = spawnSync(program, rest, {
        cwd: REPOSITORY,
        env,
        encoding: 'utf8',
      });
      expect(status, stdout + stderr).to.equal(0);
      return stdout;
    }

    it('is what Katabook chooses', () => {
      const doctor = run('-r', './scripts/register.js', 'graders/cli/main.ts', 'doctor');
      expect(doctor).to.match(new RegExp(`landlock .* ABI ${abi}`));
    });

    function mocha(file: string, ...options: string[]) {
      const program = [require.resolve('mocha/bin/mocha.js'), '--fail-zero', '--reporter', 'dot'];
      run(...program, join('test', `${file}.test.ts`), ...options);
    }

    it('passes the isolation tests', () => mocha('sandbox/isolation', '--fgrep', 'Landlock'));
    for (const file of files) it(`passes test/${file}`, () => mocha(file));
  });
}
