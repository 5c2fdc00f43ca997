import { posix } from 'node:path';
import type { KnownLanguage } from '../language';
import { plainCell } from './magics';
import { notation } from './notation';

export const python: KnownLanguage = {
  id: 'python',
  name: 'Python',
  aliases: ['py', 'python3'],
  grammar: 'python',
  fence: 'python',
  extensions: ['.py', '.ipynb'],
  can: [
    'programs',
    'calls',
    'suites',
    'coverage',
    'tracing',
    'rules',
    'syntax',
    'tuples',
    'jupyter',
  ],
  settings: ['packages', 'libraries'],
  notation,
  plainCell,

  declaredEncoding(start) {
    // PEP 263: a comment on the first line, or on the second if the first holds no code.
    const line = /^(?:[ \t\f]*(?:#.*)?(?:\r\n?|\n))??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/;
    const name = line.exec(start)?.[1]?.replace(/-(unix|dos|mac)$/, '');
    return /^(utf[-_]?8.*|u8|(us[-_])?ascii)$/i.test(name ?? '') ? undefined : name;
  },

  classOfFile(path) {
    const words = posix.parse(path).name.split(/[_-]+/);
    return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  },

  steady: (text) => text.replace(/\bat 0x[0-9a-f]{6,16}\b/gi, 'at 0x...'),

  async outline(path, text) {
    const { outline } = require('./queries/outline') as typeof import('./queries/outline');
    return outline(path, text);
  },

  writtenMarks(texts, helpers) {
    const { writtenMarks } = require('./queries/marks') as typeof import('./queries/marks');
    return writtenMarks(texts, helpers);
  },

  doctests: {
    extensions: ['.txt', '.rst', '.md', '.doctest'],
    testsOf(file, subject) {
      const { doctestsOf } = require('./queries/doctests') as typeof import('./queries/doctests');
      return doctestsOf(file, subject);
    },
  },

  async open(sandbox) {
    const { openToolchain } = require('./toolchain') as typeof import('./toolchain');
    return openToolchain(sandbox);
  },
  packages: () => (require('./pip') as typeof import('./pip')).pip,
  runtime: {
    commands: ['python', 'python3'],
    find: () => (require('./runtime') as typeof import('./runtime')).findRuntime(),
  },
  authoring: () => (require('./authoring') as typeof import('./authoring')).authoring,
};
