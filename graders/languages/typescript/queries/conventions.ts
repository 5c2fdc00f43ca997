import { posix } from 'node:path';
import { type Conventions, countOf, IN_TEST_FOLDER } from '../../authoring';
import { ALIASES_FILE, SETUP_FILE, snapshotOf } from '../program';
import { needsOf, subjectsOf } from './needs';
import { settingsIn } from './runner-settings';

const TEST =
  /(?<![\w.$])[xf]?(?:it|test|specify)(?:(?:\.(?:skip|only|concurrent|failing|fails))*\s*\(\s*['"`]|(?:\.\w+)*\.each\b)/g;

const adder = (body: string): string => `import { readFileSync } from 'node:fs';

export function add(a: number, b: number): number {
  ${body}
}

if (require.main === module) {
  const [first, second] = readFileSync(0, 'utf8').trim().split(/\\s+/);
  console.log(add(Number(first), Number(second)));
}
`;

export const conventions: Conventions = {
  sample: {
    path: 'Adder.ts',
    reference: adder('return a + b;'),
    starter: adder("throw new Error('add is not written yet');"),
  },

  roleOf({ path, text }) {
    if (SETUP_FILE.test(path)) return 'test-setup';
    if (/\.(d|config|conf|tst)\.[^./]+$|(^|\/)(gulpfile|test-runner)\./i.test(path))
      return 'tooling';
    const isAmongTests = IN_TEST_FOLDER.test(path);
    const isNamedTest = /(test|spec)s?\.[^./]+$|(^|\/)test[^/]*$/i.test(path);
    const looksLikeTests = isAmongTests || isNamedTest || /^describe\(/m.test(text);
    if (looksLikeTests && countOf(TEST, text) > 0) return 'test';
    if (/\bnew Mocha\(|\brunCLI\(/.test(text)) return 'test-runner';
    if (isAmongTests || path.includes('__mocks__/')) return 'test-helper';
    return /\b(process\.(stdin|argv)|readline|require\.main)\b|readFileSync\((0|'\/dev\/stdin')|^(console\.log|main)\(/m.test(
      text,
    )
      ? 'program'
      : 'source';
  },

  placeOf: ({ path }) => path.replace(/^(.*\/)?src\//, ''),
  countTests: (text) => countOf(TEST, text),
  switchedOff: /^\s*(x(it|test|describe|specify)\b|(it|test|describe|suite)\.skip\b)/,
  buildFiles: /(^|\/)package\.json$/,
  ownPlace: {
    sign: /\b(__dirname|__filename|import\.meta\.(url|dirname))\b/,
    setUp: 'setup-tests.js',
  },
  runner: {
    files: /(^|\/)((package|[jt]sconfig)\.json|(jest|vite|vitest)\.config\.\w+)$/,
    settingsIn,
    aliasesFile: ALIASES_FILE,
  },
  hasDefaultValues: true,
  needsOf,
  subjectsOf,
  snapshotOf: ({ path }) => [snapshotOf(posix.basename(path)), snapshotOf(path)],
  overwrites: /\bwriteFile(?:Sync)?\(\s*["']([^"'\n]+)["'](?=\s*,)/g,
};
