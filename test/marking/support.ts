import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect } from 'chai';
import { startMarking } from '../../graders/marking';
import type {
  Action,
  ActionReply,
  Grouping,
  MarkContent,
  MarkingState,
  StudentWork,
} from '../../graders/model/marking';
import { filesUnder } from '../../graders/system/files';
import { katabook } from '../support/cli';
import { canvasDownload, under } from '../support/downloads';
import { dedent, type Files, folderWith, REPOSITORY, writeFiles } from '../support/files';
import { courseWith } from '../support/grade';

export const CASES = dedent(`
  # Worth 16 in all.
  - { name: Sums, points: 6, call: Sums.of, rows: [{ args: [[]], returns: 0 }, { args: [[1, 2]], returns: 3 }] }
  - name: Style
    points: 10
    manual:
      items:
        - { name: Unclear name, points: -1, most: 2, says: A name should say what the value is for. } # agreed in May
        - { name: Repeated code, points: -2 }
  `);

export const ADA = dedent(`
  // By Ada Lovelace, 4101
  export class Sums {
    static of(list: number[]) {
      let t = 0;
      for (const x of list) t += x;
      return t;
    }
  }
  `);
/** The same structure, in another layout. */
const BEN = dedent(`
  export class Sums {

    // Adds them up.
    static of(numbers: number[]): number
    {
      let s = 0
      for (const n of numbers)
      {
        s += n
      }
      return s
    }
  }
  `);
const THROWS =
  'export class Sums {\n  static of(list: number[]) {\n    return list.reduce((a, b) => a + b);\n  }\n}\n';
const THROWS_TOO =
  'export class Sums {\n  static of(all: number[]) {\n    const add = (a, b) => b + a;\n\n    return all.reduce(add);\n  }\n}\n';

const WORKS = [
  {
    id: '4101',
    name: 'Ada Lovelace',
    files: { 'Sums.ts': ADA, 'lovelace_notes.md': '# Notes of Ada\n' },
  },
  { id: '4102', name: 'Ben Okafor', files: { 'Sums.ts': BEN } },
  { id: '4103', name: 'Cleo Varga', files: { 'Sums.ts': THROWS } },
  { id: '4104', name: 'Dev Raman', files: { 'Sums.ts': THROWS_TOO } },
];
const EXPORT = [
  'Student,ID,SIS User ID,SIS Login ID,Section,Sums (5501)',
  '    Points Possible,,,,,16.00',
  ...[...WORKS, { id: '4105', name: 'Eve Absent' }].map(({ id, name }) => {
    const [first, last] = name.split(' ');
    return `"${last}, ${first}",${id},S${id},login${id},A,`;
  }),
].join('\n');

export type Room = ReturnType<typeof roomIn>;

export function roomIn(cwd: string) {
  const read = (path: string) => readFileSync(join(cwd, path), 'utf8');
  const run = (...args: string[]) => katabook(args, { cwd });
  const results = () =>
    Object.fromEntries(
      JSON.parse(read('out/results.json')).submissions.map((result) => [result.student.id, result]),
    );
  return {
    cwd,
    read,
    run,
    results,
    write: (files: Files) => writeFiles(cwd, files),
    grade: (...args: string[]) => run('grade', 'sample', ...args, '--out', 'out'),
    override: (...args: string[]) => run('override', 'sample', ...args, '--results', 'out'),
    scores: () => Object.values(results()).map(({ score }) => score),
    /** What people and the LMS get. */
    outputs: () =>
      Object.fromEntries(
        filesUnder(join(cwd, 'out'))
          .filter((path) => !/^given\/|previous/.test(path))
          .map((path) => [path, readFileSync(join(cwd, 'out', path), 'latin1')]),
      ),
    copy() {
      const copy = folderWith();
      cpSync(cwd, copy, { recursive: true });
      return roomIn(copy);
    },
    async open(by = 'ann', hideNames = false) {
      const marking = await startMarking({
        course: cwd,
        id: 'sample',
        results: join(cwd, 'out'),
        by,
        hideNames,
      });
      let closing: ReturnType<typeof marking.close>;
      const close = () => (closing ??= marking.close());
      opened.push(close);
      return { ...pageAt(marking.url), close };
    },
  };
}

const opened: (() => Promise<unknown>)[] = [];

export async function closePages() {
  await Promise.all(opened.splice(0).map((close) => close()));
}

/** `katabook mark` in a process of its own. */
export async function spawnMark(cwd: string, args: string[], killAt = Infinity) {
  const NODE_OPTIONS = ['scripts/register.js', 'test/classwork/model/kill-at.js']
    .map((path) => `--require ${JSON.stringify(join(REPOSITORY, path))}`)
    .join(' ');
  const main = join(REPOSITORY, 'graders/cli/main.ts');
  const child = spawn(process.execPath, [main, ...args, '--json'], {
    cwd,
    env: { ...process.env, NODE_OPTIONS, KILL_AT: String(killAt) },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return whenServing(child);
}

/** There is no `url` if `katabook mark --json` ended before it served. */
export async function whenServing(child: ChildProcess) {
  const ended = once(child, 'exit');
  for await (const line of createInterface(child.stdout))
    return { child, ended, url: JSON.parse(line).url as string };
  return { child, ended };
}

/** Asks as the marking page does. A refusal rejects with its message. */
export function pageAt(url: string) {
  const ask = async <Reply>(route: string, body?: unknown): Promise<Reply> => {
    const headers = { 'content-type': 'application/json', origin: new URL(url).origin };
    const response = await fetch(
      url + route,
      body ? { method: 'POST', headers, body: JSON.stringify(body) } : {},
    );
    const reply = await response.json();
    if (!response.ok) throw new Error((reply as { error: string }).error);
    return reply as Reply;
  };
  const act = (action: Action) => ask<ActionReply>('api/action', action);
  const state = (since?: number) => ask<MarkingState>(`api/class${since ? `?since=${since}` : ''}`);
  return {
    url,
    ask,
    act,
    state,
    student: (id: string) => ask<StudentWork>(`api/student?id=${encodeURIComponent(id)}`),
    groups: () => ask<Grouping>('api/groups'),
    mark: (student: string, mark: MarkContent, group?: string) =>
      act({ type: 'mark', student, mark: { case: 'Style', ...mark }, group }),
    undo: ({ undo }: ActionReply) => act({ type: 'undo', undo }),
    scores: async () => (await state()).students.map(({ score }) => score),
    /** Waits until the results folder has caught up, or cannot. */
    async settled() {
      let now = await state();
      while (now.outputs.state === 'writing') now = await state(now.version);
      return now;
    },
  };
}

export const at = (line: number, endLine?: number) => ({
  file: 'Sums.ts',
  line,
  ...(endLine && { endLine }),
});

export async function refusalOf(asking: Promise<unknown>): Promise<string> {
  return asking.then(
    () => expect.fail('It was not refused.'),
    (error: Error) => error.message,
  );
}

let graded: Promise<Room> | undefined;

/** A copy of a graded class from Canvas. 4101 and 4102 earn 6 and 4103 and 4104 earn 3, before Style. */
export async function gradedRoom(): Promise<Room> {
  graded ??= (async () => {
    const room = roomIn(
      courseWith({
        exercise: 'title: Sums\nlanguages: { typescript: { files: [Sums.ts] } }\n',
        cases: CASES,
        course: {
          'solutions/sample/typescript/Sums.ts': ADA,
          'export.csv': EXPORT,
          ...under('class/', canvasDownload(WORKS)),
        },
      }),
    );
    const { status, stderr } = await room.grade('class', '--gradebook', 'export.csv');
    expect(status, stderr).to.equal(0);
    return room;
  })();
  return (await graded).copy();
}
