import * as z from 'zod';
import { scalar, text } from '../cases/common/schemas';
import { KNOWN_LANGUAGES } from '../languages';

const points = z.number().min(0).max(1_000_000);
const names = z.union([scalar, z.array(scalar)], { error: 'should be a name or a list of names' });

const time = z.number().min(0);
const relativeSeconds = z.strictObject({
  timesReference: z.number().min(2).max(10_000),
  measured: z.record(z.string(), z.strictObject({ parts: z.array(time), warmUp: time })).optional(),
});

export const limits = z.strictObject({
  seconds: z
    .union([z.number().positive().max(3600), relativeSeconds], {
      error: 'should be a number of seconds, or { timesReference: N }',
    })
    .optional(),
  memoryMB: z.int().min(1).max(65_536).optional(),
  outputKB: z.number().positive().max(262_144).optional(),
  diskMB: z.int().min(1).max(1024).optional(),
  processes: z.int().min(1).max(4096).optional(),
});

export const languageSetup = z.strictObject({
  files: z.array(z.string()).min(1),
  optional: z.array(z.string()).optional(),
  libraries: z.array(z.string()).optional(),
  packages: z
    .union([z.array(z.string()), z.strictObject({ file: z.string() })], {
      error: 'should be a list of packages, or { file: name }',
    })
    .optional(),
  release: z.int().min(8).optional(),
  flags: z
    .union([z.string(), z.array(z.string())], { error: 'should be a text or a list of texts' })
    .optional()
    .describe('For C and C++: added to the options of the compiler, such as -O2 or -std=c99.'),
  build: z
    .string()
    .optional()
    .describe('For a language that you define: the shell command that compiles a submission.'),
  run: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe('Defines a language: the shell command that starts a program, such as ruby {main}.'),
  extensions: z
    .array(z.string().min(1))
    .optional()
    .describe(
      'For a language that you define: the endings of its sources, besides those of files.',
    ),
});

export const exerciseSchema = z.strictObject({
  title: scalar.optional(),
  languages: z
    .object(Object.fromEntries(KNOWN_LANGUAGES.map(({ id }) => [id, languageSetup.optional()])))
    .catchall(languageSetup),
  main: names.optional(),
  limits: limits.optional(),
  compileErrors: z
    .union([z.enum(['partial', 'zero']), z.strictObject({ penalty: points })], {
      error: 'should be partial, zero or { penalty: N }',
    })
    .optional(),
  late: z
    .strictObject({
      percentPerDay: z.number().min(0).max(100),
      graceMinutes: z.number().min(0).optional(),
    })
    .optional(),
  due: z.string().optional(),
  timezone: z.string().optional(),
});

/** As editors check it: each language has only its own keys. Reading says why another is refused. */
export const exerciseSchemaForEditors = exerciseSchema.extend({
  languages: z
    .object(
      Object.fromEntries(
        KNOWN_LANGUAGES.map(({ id, settings }) => [id, setupWith(settings).optional()]),
      ),
    )
    .catchall(setupWith(['run']).required({ run: true })),
});

function setupWith(settings: readonly string[]): typeof languageSetup {
  const keys = [
    'files',
    'optional',
    ...settings,
    ...(settings.includes('run') ? ['build', 'extensions'] : []),
  ];
  const shape = Object.entries(languageSetup.shape).filter(([key]) => keys.includes(key));
  return z.strictObject(Object.fromEntries(shape) as typeof languageSetup.shape);
}

/** The keys that every kind of case takes. */
export const commonCaseKeys = {
  name: scalar,
  points: points.optional(),
  credit: z.enum(['each', 'all']).optional(),
  hidden: z.boolean().optional(),
  hint: scalar.optional(),
  limits: limits.optional(),
  inputs: z.record(z.string(), text).optional(),
  requires: names.optional(),
  extra: z.boolean().optional(),
  void: z.boolean().optional(),
  penalty: points.optional(),
};

export const mistakeSchema = z.strictObject({
  about: scalar.optional(),
  caughtBy: names,
  score: z.number().optional(),
});
