import { posix } from 'node:path';
import type { KnownLanguage } from '../language';
import { notation } from './notation';

/** What `Object.toString` prints, as in `Person@1b6d3586` or `[I@4e25`, but not a mail address. */
const IDENTITY = /((?<![\w$])\p{Lu}[\w$]*|\[+[A-Z]|\[L[\w$.]+;)@[0-9a-f]{1,8}(?![\w-]|\.\w)/gu;
const LAMBDA = /\$\$Lambda(\$\d+)?\/0x[0-9a-f]+(@[0-9a-f]+)?/g;
/** A ClassCastException names the part's class loader where plain `java` names its own. */
const LOADER = /loader katabook\.agent\.Loader @[0-9a-f]+/g;
const JDK_COMMANDS = ['java', 'javac', 'jar', 'javadoc', 'javap'];

export const java: KnownLanguage = {
  id: 'java',
  name: 'Java',
  grammar: 'java',
  fence: 'java',
  extensions: ['.java'],
  can: ['programs', 'calls', 'suites', 'coverage', 'tracing', 'rules', 'syntax'],
  coldSeconds: 0.5,
  settings: ['packages', 'libraries', 'release'],
  notation,
  classOfFile: (path) => posix.parse(path).name,
  steady: (text) =>
    text.replace(LOADER, "loader 'app'").replace(LAMBDA, '$$$$Lambda').replace(IDENTITY, '$1@...'),
  outline: async (path, text) =>
    (require('./queries/outline') as typeof import('./queries/outline')).outline(path, text),
  open: async (sandbox) =>
    (require('./toolchain') as typeof import('./toolchain')).openToolchain(sandbox),
  packages: () => (require('./maven') as typeof import('./maven')).maven,
  runtime: {
    commands: JDK_COMMANDS,
    find: (setup) =>
      (require('./runtime') as typeof import('./runtime')).findRuntime(JDK_COMMANDS, setup),
  },
  writtenMarks(texts, helpers) {
    const { writtenMarks } = require('./queries/marks') as typeof import('./queries/marks');
    return writtenMarks(texts, helpers);
  },
  authoring: () => (require('./authoring') as typeof import('./authoring')).authoring,
};
