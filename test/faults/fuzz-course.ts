import { expect } from 'chai';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isCollection, isPair, parseDocument, Scalar, visit } from 'yaml';
import { listExercises } from '../../graders/course/course';
import { readExercise } from '../../graders/course/exercise';
import { readReference } from '../../graders/course/solutions';
import { CourseError } from '../../graders/model/errors';
import { folderWith, REPOSITORY } from '../support/files';
import { sharedGrader } from '../support/grade';
import { Dice } from './dice';
import { everyReport } from './support';

const ODD_YAML = [
  ...['', '~', 'true', '0', '-1', '0.1', '1e-320', '1e308', '.inf', '.nan', '0x1F', '9'.repeat(40)],
  ...[
    '""',
    '"\\0"',
    '"\\ud800"',
    '"("',
    '__proto__',
    'constructor',
    '../../x',
    '/',
    '.',
    '2024-01-01',
  ],
  ...[
    '[]',
    '[[]]',
    '[~]',
    '{}',
    '{ ? [1] : 2 }',
    '{ __proto__: 1 }',
    '{ <<: 1 }',
    '*absent',
    '&a [*a]',
  ],
  ...['!!binary aGk=', '!!set { a }', '!!omap [a: 1]', '!!timestamp 2024-01-01', '!odd x'],
  ...[
    '{ file: . }',
    '{ file: "" }',
    '{ file: "a\\0" }',
    '{ file: absent }',
    '{ file: cases.yaml }',
  ],
  ...['{ anyOf: [] }', '{ expr: "" }', '{ expr: "}" }', '{ java: 1 }', '{ pattern: true }'],
  '['.repeat(3000),
];
const KEYS =
  `name points credit hidden hint limits inputs requires extra penalty void run args stdin dialog
  stdout stderr writes exitCode compare script setup call rows returns throws after checks rule manual file
  unscored files optional libraries release main late timezone compileErrors __proto__`.split(
    /\s+/,
  );
const ODD_TEXT = [
  ...'"\',;:-#&*!|>[]{}%@\t\n\r\0\ufeff\u2028',
  '\n---\n',
  '=1+1',
  '1e999',
  '{"expr":"("}',
];

/** Keeps the file well-formed, so that the mutation gets past the parser. */
function mutateTree(text: string, dice: Dice): string {
  const document = parseDocument(text);
  const places: ((node: Scalar) => void)[] = [];
  visit(document, (_, node) => {
    if (isPair(node)) {
      places.push((odd) => (node.value = odd));
      places.push(() => (node.key = new Scalar(dice.oneOf(KEYS))));
    } else if (isCollection(node)) {
      places.push(() => node.items.splice(dice.below(node.items.length), 1));
      places.push((odd) =>
        node.add((isPair(node.items[0]) ? document.createPair('ADDED', odd) : odd) as never),
      );
    }
  });
  dice.oneOf(places)(new Scalar('ODD'));
  return document
    .toString({ verifyAliasOrder: false })
    .replace('ADDED', dice.oneOf(KEYS))
    .replace('ODD', () => dice.oneOf(ODD_YAML));
}

function mutateText(text: string, dice: Dice): string | Buffer {
  const at = dice.below(text.length + 1);
  const lines = text.split('\n');
  const line = dice.below(lines.length);
  return dice.oneOf([
    () => text.slice(0, at),
    () => text.slice(0, at) + text.slice(at + 1 + dice.below(20)),
    () => text.slice(0, at) + dice.oneOf(ODD_TEXT) + text.slice(at),
    () => lines.toSpliced(line, 0, dice.oneOf(lines)).join('\n'),
    () =>
      lines
        .with(
          line,
          lines[line].replace(/[^,:]*$/, () => ` ${dice.oneOf(ODD_YAML)}`),
        )
        .join('\n'),
    () => Buffer.from(text).fill(dice.below(256), at, Math.min(text.length, at + 3)),
    () => Buffer.from(text, 'utf16le').subarray(0, 2 * at + 1),
  ])();
}

/** The reference is graded against one in `gradeEvery` of the mutants that are accepted. */
export function fuzzCourse(runs: number, gradeEvery: number) {
  for (const id of listExercises(REPOSITORY)) {
    it(`reads or refuses mutations of the files of ${id}`, async () => {
      const course = folderWith();
      for (const top of ['exercises', 'fixtures']) {
        cpSync(join(REPOSITORY, top, id), join(course, top, id), { recursive: true });
      }
      const fixtures = join(course, 'fixtures', id);
      const tables = readdirSync(fixtures).filter((name) => name.endsWith('.csv'));
      const paths = [
        join(course, 'exercises', id, 'exercise.yaml'),
        ...['cases.yaml', 'cases.yaml', ...tables].map((name) => join(fixtures, name)),
      ];

      let [accepted, refused] = [0, 0];
      for (let seed = 0; seed < runs; seed++) {
        const dice = new Dice(id, seed);
        const path = dice.oneOf(paths);
        const original = readFileSync(path, 'utf8');
        const mutate = path.endsWith('.yaml') && dice.below(3) > 0 ? mutateTree : mutateText;
        writeFileSync(path, mutate(original, dice));
        try {
          const exercise = await readExercise(course, id);
          await sharedGrader().plan(exercise);
          if (++accepted % gradeEvery === 0) {
            const result = await sharedGrader().grade(
              exercise,
              readReference(REPOSITORY, id, 'typescript')!,
            );
            expect(Number.isFinite(result.max)).to.equal(true);
            expect(everyReport(result).join()).not.to.include('Katabook failed');
          }
        } catch (error) {
          if (!(error instanceof CourseError))
            throw new Error(`Seed ${seed}, ${path}: ${(error as Error).stack}`, { cause: error });
          refused++;
          expect(error.problems, `seed ${seed}`).not.to.eql([]);
          for (const { file, message } of error.problems) {
            expect(file, `seed ${seed}`).to.include(id);
            expect(message, `seed ${seed}`).not.to.match(
              /\[object |Cannot read prop|call stack|\n\s+at /,
            );
          }
        }
        writeFileSync(path, original);
      }
      expect(refused).to.be.within(1, runs - 1);
    });
  }
}
