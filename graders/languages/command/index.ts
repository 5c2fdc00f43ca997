// Languages that are built and started by commands, and so run only whole programs.

import { posix } from 'node:path';
import type { Commands } from '../../model/exercise';
import { commandLine } from '../../system/command-line';
import type { KnownLanguage, Language, Notation } from '../language';
import type { NativeDialect } from './native/dialects';
import { DIALECTS } from './native/dialects';

type LanguageFields = Pick<Language, 'id' | 'name' | 'extensions' | 'settings' | 'roleOf' | 'open'>;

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
  const fields: LanguageFields = {
    id,
    name,
    extensions: [...sources, ...headers],
    settings: ['flags', 'run'],
    roleOf: (extension) => (headers.includes(extension) ? 'header' : 'source'),
    open: async (sandbox) => {
      const { openNative } = require('./native/toolchain') as typeof import('./native/toolchain');
      return openNative(dialect, await sandbox);
    },
  };
  return {
    ...languageWith(fields, (program) => `./${posix.parse(program).name}`),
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
  const fields: LanguageFields = {
    id,
    name,
    extensions,
    settings: ['run', 'build', 'extensions'],
    roleOf: (extension) => extension,
    open: async (sandbox) => {
      const { openDefined } = require('./defined') as typeof import('./defined');
      return openDefined(name, commands, await sandbox);
    },
  };
  const fileOf = (program: string): string =>
    extensions.includes(posix.extname(program)) ? program : program + extensions[0];
  return languageWith(fields, (program) => run.replaceAll('{main}', () => fileOf(program)));
}

function languageWith(fields: LanguageFields, start: (program: string) => string): Language {
  const notation: Notation = {
    true: 'true',
    false: 'false',
    null: 'null',
    member: (name) => name,
    call: (_target, name, args) => `${name}(${args.join(', ')})`,
    construct: (className, args) => `${className}(${args.join(', ')})`,
    declare: (variable, _type, expression) => `${variable} = ${expression}`,
    run: (program, args) => `${start(program)} ${commandLine(args)}`.trim(),
  };
  return {
    ...fields,
    can: ['programs'],
    fence: fields.id,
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
