import type { KnownLanguage, Notation } from '../language';
import { classOfFile, EXTENSIONS } from './program';
import { code } from './notation';

const notation: Notation = {
  true: 'true',
  false: 'false',
  null: 'null',
  hasUndefined: true,
  member: (name) => name,
  code,
  run(program, args) {
    const hasExtension = EXTENSIONS.some((extension) => program.endsWith(extension));
    const file = hasExtension ? program : `${program}.ts`;
    return [file.endsWith('js') ? 'node' : 'npx tsx', file, ...args].join(' ');
  },
};

export const typescript: KnownLanguage = {
  id: 'typescript',
  name: 'TypeScript',
  aliases: ['ts', 'js', 'javascript'],
  grammar: 'typescript',
  fence: 'ts',
  extensions: EXTENSIONS,
  can: ['programs', 'calls', 'suites', 'coverage', 'tracing', 'rules', 'syntax'],
  settings: ['packages'],
  notation,
  classOfFile,
  // JavaScript shows no addresses, and the agent keeps its own frames out of stack traces.
  steady: (text) => text,
  outline: async (path, text) => {
    const { outline } = require('./queries/outline') as typeof import('./queries/outline');
    return outline(path, text);
  },
  open: async () => {
    const { openToolchain } = require('./toolchain') as typeof import('./toolchain');
    return openToolchain();
  },
  packages: () => (require('./npm') as typeof import('./npm')).npm,
  runtime: {
    commands: ['node'],
    find: (setup) => (require('./runtime') as typeof import('./runtime')).findRuntime(setup),
  },
  authoring: () => (require('./authoring') as typeof import('./authoring')).authoring,
};
