// Holds the commands to what earlier releases accept and print. The lists are in promised/.

import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { COMMANDS } from '../../graders/cli/cli';
import { type Parameter, usageOf } from '../../graders/cli/command';
import { GLOBAL_OPTIONS } from '../../graders/cli/parameters';
import { page } from '../docs/support';
import { freePort, startKatabook, startRedis, stopAll } from '../queue/support';
import { katabook } from '../support/cli';
import { writeFiles } from '../support/files';
import { courseWith } from '../support/grade';
import { needs } from '../support/needs';

function promised(file: string): string[] {
  return readFileSync(join(__dirname, 'promised', file), 'utf8').match(/^[^#\r\n].*/gm);
}

function holdTo(file: string, found: string[], about: (line: string) => boolean = () => true) {
  const lines = promised(file).filter(about);
  const lacking = (some: string[], others: string[]) =>
    some.filter((line) => !others.includes(line));
  const [gone, added] = [lacking(lines, found), lacking(found, lines)];
  if (process.env.UPDATE_SNAPSHOTS) {
    const kept = added.splice(0).map((line) => `${line}\n`);
    appendFileSync(join(__dirname, 'promised', file), kept.join(''));
  }
  const problems = [
    gone.length > 0 &&
      `What a release has may be added to, and never removed or changed. These are gone:\n${gone.join('\n')}`,
    added.length > 0 &&
      `These are new. To keep them in every later release, add them to test/cli/promised/${file}, or run this with UPDATE_SNAPSHOTS=1:\n${added.join('\n')}`,
  ].filter(Boolean);
  if (problems.length > 0) expect.fail(problems.join('\n\n'));
}

/** Each choice has a line of its own, so that adding one changes no line. */
function linesOf(name: string, parameter: Parameter): string[] {
  const traits = [
    parameter.type,
    parameter.array && 'repeatable',
    parameter.demandOption && 'required',
    parameter.default !== undefined && `by default ${parameter.default}`,
  ];
  return [
    `${name}: ${traits.filter(Boolean).join(', ')}`,
    ...(parameter.choices ?? []).map((choice) => `${name} = ${choice}`),
  ];
}

/** The path and type of every value. A result is not entered, since test/formats/ holds it. */
function shapeOf(value: unknown, path: string): string[] {
  if (value === null) return [];
  if (Array.isArray(value))
    return [`${path}: list`, ...value.flatMap((item) => shapeOf(item, `${path}[]`))];
  if (typeof value !== 'object') return [`${path}: ${typeof value}`];
  if ('cases' in value && 'score' in value) return [`${path}: a result`];
  return Object.entries(value).flatMap(([key, inner]) => shapeOf(inner, `${path}.${key}`));
}

const double = (body: string) => `export class Double { static of(n: number) { return ${body}; } }`;
const rubric = (rows: string) => `- { name: Small, call: Double.of, rows: [${rows}] }`;

describe('what the commands promise', () => {
  it('is every positional, option, choice and default in the list', () => {
    const optionLines = (name: string, options: Record<string, Parameter>) =>
      Object.entries(options).flatMap(([key, option]) => linesOf(`${name} --${key}`, option));
    holdTo('options.txt', [
      ...optionLines('(all)', GLOBAL_OPTIONS),
      ...COMMANDS.flatMap((command) => [
        command.name,
        ...Object.values(command.positionals).flatMap((positional, i) =>
          linesOf(
            `${command.name} word ${i + 1}, ${usageOf(command).split(' ')[i + 1]}`,
            positional,
          ),
        ),
        ...(command.takesRest ? [`${command.name} -- more words`] : []),
        ...optionLines(command.name, command.options),
      ]),
    ]);
  });

  it('includes the JSON of each that has any', () => {
    const pinned = new Set(promised('json.txt').map((line) => line.split(' ')[0]));
    const printing = COMMANDS.filter(({ withoutJson }) => !withoutJson).map(({ name }) => name);
    expect([...pinned]).to.have.members(printing);
  });

  it('is in the manual, down to the outermost keys', () => {
    const commands = page('docs/reference/commands.md');
    const [, json] = page('docs/reference/results.md').split('## Other commands');
    for (const { name } of COMMANDS) expect(commands).to.match(RegExp(`^\\| \`${name}\\b`, 'm'));
    for (const line of promised('json.txt')) {
      const [, name, key] = /^(\w+) \.(?!format)(\w+)/.exec(line) ?? [];
      if (key) expect(json, line).to.match(RegExp(`^\\| \`${name}\` .*\`${key}\``, 'm'));
    }
  });

  it('is every key of their JSON in the list', async () => {
    const cwd = courseWith({
      exercise: 'languages: { typescript: { files: [Double.ts] } }',
      cases: rubric('{ args: [2], returns: 4 }, { args: [3], returns: 6 }'),
      course: {
        'exercises/sample/sample.kata.md': '```ts kata\nDouble.of(3)\n```\n\n```output\n6\n```\n',
        'exercises/sample/starter/typescript/Double.ts': double('0'),
        'solutions/sample/typescript/Double.ts': double('n * 2'),
        'solutions/sample/wrong/adds/Double.ts': double('n + 2'),
        'solutions/sample/wrong/adds/mistake.yaml': 'caughtBy: Small\nscore: 0.5',
        'class/a/Double.ts': double('n + 2'),
        'class/b/Double.ts': double('n + 2'),
        'class/d/Double.ts': double('n + 2'),
        'class/c/notes.txt': 'Nothing yet.',
        'canonical-data.json': JSON.stringify({
          exercise: 'leap',
          cases: [{ description: 'a', property: 'f', input: {}, expected: 1 }],
        }),
      },
    });
    const found = new Set<string>();
    const run = async (line: string) => {
      const words = line.split(' ');
      for (const key of shapeOf(
        (await katabook([...words, '--json'], { cwd })).json(),
        `${words[0]} `,
      ))
        found.add(key);
    };

    await run('start sample');
    await run('check sample class/a');
    await run('trace sample class/a');
    await run('hand-in sample class/a --out a.zip');
    await run('grade sample class --out out --no-sandbox');
    await run('override sample a --points 1 --results out');
    await run('grade sample class --out out --no-sandbox');
    const marking = startKatabook([
      'mark',
      'sample',
      '--results',
      join(cwd, 'out'),
      '--course',
      cwd,
      '--by',
      'ta',
      '--no-open',
      '--json',
    ]);
    await marking.says('}\n').finally(stopAll);
    for (const key of shapeOf(JSON.parse(/^\{.*/m.exec(marking.log())[0]), 'mark ')) found.add(key);
    await run('verify --mutate');
    writeFiles(cwd, { 'class/b/Double.ts': double('0') });
    await run('grade sample class --out out --no-sandbox --never-lower');
    await run('coverage sample');
    await run('coverage');
    await run('notebook exercises/sample/sample.kata.md');
    await run('pack sample --for student --out sample.zip');
    writeFiles(cwd, {
      'fixtures/sample/cases.yaml': rubric('{ args: [2] }, { args: [3], returns: 7 }'),
    });
    await run('record sample');
    await run('verify');
    await run('new adder --language typescript');
    await run('import canonical-data.json --language typescript');
    await run('init');
    await run('doctor');
    writeFiles(cwd, { 'exercises/half/exercise.yaml': 'titel: Half' });
    await run('list');

    // Which of these are null depends on the machine.
    const always = [...found].filter((line) => !/^doctor .*\.problem:/.test(line));
    holdTo('json.txt', always, (line) => !line.startsWith('worker '));
  });

  it('is every key of the line that a worker prints, on Redis', async () => {
    needs('bubblewrap', 'redis');
    const port = await freePort();
    try {
      await startRedis(port);
      const worker = startKatabook(['worker', '--queue', `redis://127.0.0.1:${port}`, '--json']);
      await worker.says('}\n');
      const line = JSON.parse(/^\{.*/m.exec(worker.log())[0]);
      // The other languages may be absent.
      const ready = { ...line, runtimes: { typescript: line.runtimes.typescript } };
      holdTo('json.txt', shapeOf(ready, 'worker '), (each) => each.startsWith('worker '));
    } finally {
      await stopAll();
    }
  });
});
