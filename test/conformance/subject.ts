// The subject program of one language, and the exercise that puts the probes to it.

import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { stringify } from 'yaml';
import type { Language } from '../../graders/languages/language';
import type { Frame, Result } from '../../graders/model/result';
import { REPOSITORY } from '../support/files';
import { grade } from '../support/grade';
import type { Probe } from './probe';

const CHECKS_FILE = 'probes.checks.ts';

export function gradeSubject(language: Language, probes: Probe[]): Promise<Result> {
  const files = filesIn(language.id);
  const classes = Object.keys(files).map((path) => language.classOfFile(path));
  const checks = probes.filter(({ check }) => check !== undefined);
  const cases = probes.map((probe) => ({ name: probe.name, ...keysOf(probe, language) }));
  return grade(files, {
    cases: stringify(cases, { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' }),
    fixtures: {
      ...filesIn('drivers'),
      ...Object.assign({}, ...probes.map(({ fixtures }) => fixtures)),
      ...(checks.length > 0 && { [CHECKS_FILE]: checksFile(checks, classes) }),
    },
  });
}

/** The comment at the end of a frame's line. */
export function markAt(language: Language, { file, line }: Frame) {
  const text = filesIn(language.id)[file]?.split('\n')[line - 1];
  return /(?:\/\/|#) (.*)$/.exec(text ?? '')?.[1] ?? `${file}:${line}`;
}

function keysOf({ name, check, driver, case: keys }: Probe, language: Language) {
  if (check !== undefined) return { checks: { file: CHECKS_FILE, describe: name } };
  if (driver === undefined) return keys;
  const file = Object.keys(filesIn('drivers')).find(
    (path) =>
      language.extensions.includes(parse(path).ext) && language.classOfFile(path) === driver,
  );
  return { run: { file }, ...keys };
}

function checksFile(probes: Probe[], classes: string[]) {
  return [
    `import { as, capture, expect, fc, fresh, hasProgram, property, start, student } from 'katabook/checks';`,
    `const { ${classes.join(', ')} } = student;`,
    ...probes.map(
      ({ name, check }) =>
        `describe(${JSON.stringify(name)}, () => { it('holds', () => { ${check} }); });`,
    ),
  ].join('\n');
}

function filesIn(name: string): Record<string, string> {
  const folder = join(REPOSITORY, 'test', 'data', 'conformance', name);
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(
    files.map(({ name }) => [name, readFileSync(join(folder, name), 'utf8')]),
  );
}
