import { EDITOR_FOLDER, jsonSchemas } from '../schemas';
import { createFiles, type NewFiles } from './create-files';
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

/** For the files that do not start with a `schemaLine`. */
const SETTINGS = {
  'yaml.schemas': {
    [`./${EDITOR_FOLDER}/exercise.schema.json`]: 'exercises/*/exercise.yaml',
    [`./${EDITOR_FOLDER}/cases.schema.json`]: 'fixtures/*/cases.yaml',
  },
};

const README = `Editors read these schemas and types; grading does not.
After an upgrade of Katabook, delete this folder and run "katabook init" to make it again.
`;

const json = (data: unknown): string => `${JSON.stringify(data, null, 2)}\n`;

/**
 * Adds what editors need to complete the YAML files and to check the types of checks files.
 * It gives the settings files that the course already had, which are left as they are.
 */
export function equipCourse(course: string): string[] {
  const ours: NewFiles = new Map([[`${EDITOR_FOLDER}/README.md`, README]]);
  for (const [name, schema] of Object.entries(jsonSchemas()))
    ours.set(`${EDITOR_FOLDER}/${name}`, json(schema));
  for (const [path, text] of Object.entries(typeFiles()))
    ours.set(`${EDITOR_FOLDER}/types/${path}`, text);
  createFiles(course, ours);

  return createFiles(
    course,
    new Map([
      ['tsconfig.json', json(TSCONFIG)],
      ['.vscode/settings.json', json(SETTINGS)],
      ['.vscode/extensions.json', json({ recommendations: ['redhat.vscode-yaml'] })],
    ]),
  );
}
