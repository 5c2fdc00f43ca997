// Languages that are built and started by commands, and so run only whole programs.

import { posix } from 'node:path';
import type { Commands } from '../../model/exercise';
import { commandLine } from '../../system/command-line';
import type { KnownLanguage, Language, Notation } from '../language';
import { DIALECTS, type NativeDialect } from './native/dialects';

type OwnFields = 'name' | 'extensions' | 'settings' | 'open';

export const READY_MADE: readonly KnownLanguage[] = DIALECTS.map(readyMade);

const defined = new Map<string, Language>();

/** Equal definitions give the same object, so that they share a toolchain. */
export function definedLanguage(id: string, commands: Commands): Language {
  const key = JSON.stringify([id, commands]);
  if (!defined.has(key)) defined.set(key, define(id, commands));
  return defined.get(key) as Language;
}

function readyMade(dialect: NativeDialect): KnownLanguage {
  const { id, name, aliases, sources, headers } = dialect;
  return {
    ...common(id, (program) => `./${posix.parse(program).name}`),
    name,
    extensions: [...sources, ...headers],
    can: ['programs', 'rules'],
    outlineGrammar: 'cpp',
    outline(path, text) {
      const { outline } = require('./native/outline') as typeof import('./native/outline');
      return outline(path, text, id === 'cpp');
    },
    settings: ['flags', 'run'],
    roleOf: (extension) => (headers.includes(extension) ? 'header' : 'source'),
    open: async (sandbox) => {
      const { openNative } = require('./native/toolchain') as typeof import('./native/toolchain');
      return openNative(dialect, await sandbox);
    },
    aliases,
    authoring() {
      const { authoringOf } = require('./native/authoring') as typeof import('./native/authoring');
      return authoringOf(dialect);
    },
  };
}

function define(id: string, commands: Commands): Language {
  const { extensions, run } = commands;
  const name = READY_MADE.find((language) => language.id === id)?.name ?? id;
  const fileOf = (program: string): string =>
    extensions.includes(posix.extname(program)) ? program : program + extensions[0];
  return {
    ...common(id, (program) => run.replaceAll('{main}', () => fileOf(program))),
    name,
    extensions,
    settings: ['run', 'build', 'extensions'],
    roleOf: (extension) => extension,
    open: async (sandbox) => {
      const { openDefined } = require('./defined') as typeof import('./defined');
      return openDefined(name, commands, await sandbox);
    },
  };
}

function common(id: string, start: (program: string) => string): Omit<Language, OwnFields> {
  const notation: Notation = {
    true: 'true',
    false: 'false',
    null: 'null',
    member: (name) => name,
    run: (program, args) => `${start(program)} ${commandLine(args)}`.trim(),
  };
  return {
    id,
    can: ['programs'],
    fence: id,
    notation,
    classOfFile: (path) => posix.parse(path).name,
    steady: (text) => text.replace(/\b0x[57][\da-f]{11}\b/g, '0x…'),
    outline: async (path) => ({
      path,
      unread: [],
      compilerChecksOnlySyntax: false,
      classes: [],
      functions: [],
      variables: [],
      imports: [],
      uses: [],
    }),
  };
}
