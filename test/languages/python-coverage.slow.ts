// Every request that the cases send to the instrumented build is sent again to a plain build, which
// coverage.py traces. The two tools then have the very same run to describe.

import { expect } from 'chai';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { measureCoverage } from '../../graders/coverage';
import { Grader } from '../../graders/engine/grader';
import { assemble } from '../../graders/intake/assemble';
import { python } from '../../graders/languages/python';
import type { CoverageMap } from '../../graders/model/coverage';
import { Agent } from '../../graders/runtime/host/agent';
import type { Request } from '../../graders/runtime/protocol/messages';
import { folderWith, REPOSITORY } from '../support/files';
import { assignment } from '../support/grade';
import { needs } from '../support/needs';
import { withEnvironment } from './python-agent';

const PYTHON = '/usr/bin/python3';

/** The agent turns tracing off between parts, leaves by `_exit`, and must import `random` itself. */
const TRACER = `
import coverage, os, sys
tracer = coverage.Coverage(branch=True, source=["."], data_suffix=True, config_file=False)
tracer.start()
sys.settrace = lambda function: None
leave = os._exit
os._exit = lambda code: (tracer.stop(), tracer.save(), leave(code))
sys.modules.pop("random", None)
`;

interface Traced {
  executed_lines: number[];
  missing_lines: number[];
  executed_branches: [number, number][];
  missing_branches: [number, number][];
}

describe('Python coverage beside coverage.py', () => {
  needs('python', 'baselines');
  const grader = new Grader();
  const rows: object[] = [];
  before(() => withEnvironment({ KATABOOK_PYTHON: PYTHON }, () => grader.toolchain(python)));
  after(async () => {
    await grader.close();
    console.table(rows);
  });

  for (const id of readdirSync(join(REPOSITORY, 'solutions'))) {
    it(`agrees on each line, and on each way of each if, in ${id}`, async () => {
      const home = join(REPOSITORY, 'solutions', id, 'python');
      const paths = readdirSync(home).filter((path) => path.endsWith('.py'));
      const files = paths.map((path) => ({ path, bytes: readFileSync(join(home, path)) }));
      const submission = { student: { id, name: id }, files, notes: [] };
      const exercise = await assignment(id);
      await grader.planFor(exercise, 'python');
      const [ours, conversations] = await recording(() =>
        measureCoverage(grader, exercise, submission),
      );
      if ('problem' in ours) throw new Error(ours.problem);

      const assembly = await assemble(exercise, submission);
      if ('problem' in assembly) throw new Error(assembly.problem);
      const toolchain = await grader.toolchain(python);
      const setup = exercise.languages.python;
      const { program } = await toolchain.build(assembly.sources, setup);
      const { args, env } = toolchain.agent(exercise.limits, setup);
      const theirs = trace(ours.files, program, args, env, conversations);

      const arcs = { all: 0, taken: 0 };
      for (const { file, map } of ours.files) {
        const traced = theirs[file];
        const counted = ours.coverage.files.find((each) => each.file === file)!;
        const total = [...counted.covered, ...counted.missed];
        expect(counted.missed, file).to.deep.equal(traced.missing_lines);
        expect(traced.executed_lines, file).to.include.members(counted.covered);
        expect(total.length, file).to.equal(traced.summary.num_statements);
        expectSameIfs(map, traced);
        arcs.taken += traced.summary.covered_branches;
        arcs.all += traced.summary.num_branches;
      }
      const { lines, branches } = ours.coverage;
      rows.push({
        id,
        lines: `${lines.covered}/${lines.total}`,
        branches: `${branches.covered}/${branches.total}`,
        "coverage.py's branches": `${arcs.taken}/${arcs.all}`,
      });
    });
  }
});

/** Also gives what was asked of each agent. */
async function recording<T>(work: () => Promise<T>): Promise<[T, Request[][]]> {
  const conversations = new Map<Agent, Request[]>();
  const { exchange } = Agent.prototype;
  Agent.prototype.exchange = function (requests, assumptions = []) {
    if (!conversations.has(this)) conversations.set(this, []);
    conversations.get(this)!.push(...assumptions.map(({ request }) => request), ...requests);
    return exchange.call(this, requests, assumptions);
  };
  try {
    return [await work(), [...conversations.values()]];
  } finally {
    Agent.prototype.exchange = exchange;
  }
}

function trace(files, program, args: string[], env, conversations: Request[][]) {
  const cwd = folderWith(Object.fromEntries(files.map(({ file, text }) => [file, text])));
  const start = args.indexOf('-c') + 1;
  const command = ['-B', '-c', TRACER + args[start], ...args.slice(start + 1)];
  for (const requests of conversations) {
    const input = requests
      .map((request) => JSON.stringify(request.op === 'load' ? { ...request, program } : request))
      .join('\n');
    execFileSync(PYTHON, command, {
      cwd,
      env,
      input: `${input}\n`,
      stdio: ['pipe', 'ignore', 'pipe'],
      timeout: 100_000,
    });
  }
  for (const step of ['combine', 'json']) execFileSync(PYTHON, ['-m', 'coverage', step], { cwd });
  return JSON.parse(readFileSync(join(cwd, 'coverage.json'), 'utf8')).files;
}

/** An arc from a line to itself, or to its own exit, is that of a generator expression on it. */
function expectSameIfs(map: CoverageMap, traced: Traced) {
  const from = (arcs: [number, number][], line: number) =>
    arcs.filter(([at, to]) => at === line && Math.abs(to) !== line).length;
  for (const [id, { type, line }] of Object.entries(map.branchMap)) {
    if (type !== 'if') continue;
    const taken = map.b[id].filter(Boolean).length;
    expect([taken, 2 - taken], `${map.path}:${line}`).to.deep.equal([
      from(traced.executed_branches, line),
      from(traced.missing_branches, line),
    ]);
  }
}
