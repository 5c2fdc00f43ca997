import { join } from 'node:path';
import { writeAtomically } from '../../system/write-atomically';
import { EDITOR_FOLDER, jsonSchemas } from '../schemas';
import { unwritable } from '../../system/files';
import { createFiles } from './create-files';
import { typeFiles } from './types';

const TYPES = `./${EDITOR_FOLDER}/types`;

const TSCONFIG = {
  compilerOptions: {
    target: 'es2023',
    lib: ['esnext'],
    module: 'preserve',
    moduleResolution: 'bundler',
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    allowImportingTsExtensions: true,
    types: [],
    paths: { '*': [`${TYPES}/*`] },
  },
  files: ['globals', 'chai', 'mocha'].map((name) => `${TYPES}/${name}.d.ts`),
  include: ['fixtures/**/*.ts'],
  // These are built with a submission, and import its files.
  exclude: ['fixtures/*/support', 'fixtures/**/*.test.ts', 'fixtures/**/*.spec.ts'],
};

/** Names the schemas for YAML files that lack a `schemaLine`. */
const SETTINGS = {
  'yaml.schemas': {
    [`./${EDITOR_FOLDER}/exercise.schema.json`]: 'exercises/*/exercise.yaml',
    [`./${EDITOR_FOLDER}/cases.schema.json`]: 'fixtures/*/cases.yaml',
  },
};

const README = `Editors read these schemas and types; grading does not.
Katabook rewrites them, so do not edit them. After an upgrade, run "katabook init" in the course.
`;

const json = (data: unknown): string => `${JSON.stringify(data, null, 2)}\n`;

/**
 * Adds what editors need to complete the YAML files and to check the types of checks files.
 * It gives the settings files that the course already had, which are left as they are.
 */
export function addEditorFiles(course: string): string[] {
  refreshEditorFolder(join(course, EDITOR_FOLDER));
  return createFiles(
    course,
    new Map([
      ['tsconfig.json', json(TSCONFIG)],
      ['.vscode/settings.json', json(SETTINGS)],
      ['.vscode/extensions.json', json({ recommendations: ['redhat.vscode-yaml'] })],
    ]),
  );
}

/** Rewrites the schemas and types, which must match this version of Katabook. */
function refreshEditorFolder(folder: string): void {
  const wanted = new Map([['README.md', README]]);
  for (const [name, schema] of Object.entries(jsonSchemas())) wanted.set(name, json(schema));
  for (const [path, text] of Object.entries(typeFiles())) wanted.set(`types/${path}`, text);

  for (const [path, text] of wanted) {
    const target = join(folder, path);
    try {
      writeAtomically(target, text);
    } catch (error) {
      throw unwritable(target, error, 'Choose another folder.');
    }
  }
}
