// Grades each reference while noting what its agents are asked, and asks the same of agents that
// run under JaCoCo. So both tools see the very same calls, input and chance.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { measureCoverage, type CoverageMeasurement } from '../../graders/coverage';
import { java } from '../../graders/languages/java';
import type { JavaProgram } from '../../graders/languages/java/build';
import type { BinaryFile, Exercise } from '../../graders/model/exercise';
import type { Guest } from '../../graders/sandbox/sandbox';
import { Agent } from '../../graders/runtime/host/agent';
import type { Request } from '../../graders/runtime/protocol/messages';
import { folderWith, REPOSITORY, writeFiles } from '../support/files';
import { assignment, sharedGrader, submissionOf } from '../support/grade';
import { needs } from '../support/needs';

const jar = (name: string) => `/usr/share/java/${name}.jar`;
const KINDS = ['lines', 'branches', 'functions'];

/** An agent's exchanges, of which the first is its `load`, and what its first part's folder held. */
interface Conversation {
  exchanges: Request[][];
  files?: BinaryFile[];
}

async function conversationsOf(work: () => Promise<unknown>): Promise<Conversation[]> {
  const byAgent = new Map<Agent, Conversation>();
  const { exchange } = Agent.prototype;
  Agent.prototype.exchange = function (requests) {
    if (byAgent.has(this)) byAgent.get(this).files ??= this.guest.folder.readAll();
    else byAgent.set(this, { exchanges: [] });
    byAgent.get(this).exchanges.push(requests);
    return exchange.call(this, requests);
  };
  await work().finally(() => (Agent.prototype.exchange = exchange));
  return [...byAgent.values()];
}

async function underJacoco(exercise: Exercise, conversations: Conversation[]) {
  const folder = folderWith(
    unzipSync(readFileSync(jar('org.jacoco.agent')), {
      filter: ({ name }) => name.endsWith('.jar'),
    }),
  );
  const { executable, args } = (await sharedGrader().toolchain(java)).agent(
    exercise.limits,
    exercise.languages.java,
  );
  for (const {
    exchanges: [[load], ...exchanges],
    files = [],
  } of conversations) {
    const { program } = load as { program: JavaProgram };
    for (const { path, bytes } of files.filter(({ path }) => path.endsWith('.class')))
      writeFiles(folder, { [path]: bytes, [`classes/${path}`]: bytes });
    const names = program.classes.map(({ name }) => name).join(':');
    const child = spawn(
      executable,
      [`-javaagent:jacocoagent.jar=inclnolocationclasses=true,includes=${names}`, ...args],
      { cwd: folder },
    );
    const { stdin, stdout, stderr } = child;
    const exited = once(child, 'exit');
    const agent = new Agent({ stdin, stdout, stderr, exited } as unknown as Guest);
    try {
      await agent.load(program);
      for (const requests of exchanges) expect(await agent.exchange(requests)).to.have.key('reply');
    } finally {
      // JaCoCo writes its data in a shutdown hook.
      child.kill('SIGTERM');
      await exited;
    }
  }
  const classPath = ['org.jacoco.core', 'asm-all'].map(jar).join(delimiter);
  const reader = join(REPOSITORY, 'test/data/java-coverage/JacocoLines.java');
  return execFileSync(
    executable,
    ['-XX:TieredStopAtLevel=1', '-cp', classPath, reader, 'jacoco.exec', 'classes'],
    { cwd: folder, encoding: 'utf8' },
  )
    .trim()
    .split('\n')
    .map((row) => {
      const [file, kind, ...numbers] = row.split(' ');
      const [line, covered, total] = numbers.map(Number);
      return kind === 'lines'
        ? { file, kind, line, covered: Math.min(covered, 1), total: 1 }
        : { file, kind, line, covered, total };
    });
}

describe('Java coverage beside JaCoCo', function () {
  needs('java', 'baselines');
  this.timeout(10 * 60_000);

  for (const id of readdirSync(join(REPOSITORY, 'solutions'))) {
    it(`agrees on every line of ${id} that both count`, async () => {
      // A copy has no earlier passes to replay.
      const exercise = { ...(await assignment(id)) };
      const folder = join(REPOSITORY, 'solutions', id, 'java');
      const reference = submissionOf(
        Object.fromEntries(
          readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]),
        ),
      );
      const conversations = await conversationsOf(() => sharedGrader().grade(exercise, reference));
      const { coverage, files } = (await measureCoverage(
        sharedGrader(),
        exercise,
        reference,
      )) as CoverageMeasurement;
      const theirs = (await underJacoco(exercise, conversations)).filter(({ file }) =>
        files.some((one) => one.file === file),
      );

      const differences = { verdict: [], onlyJacoco: [], onlyOurs: [] };
      for (const { file, covered, missed } of coverage.files) {
        const source = files.find((one) => one.file === file).text.split('\n');
        const show = (line: number) => `${file}:${line} ${source[line - 1].trim()}`;
        const lines = theirs.filter((row) => row.file === file && row.kind === 'lines');
        for (const { line, covered: ran } of lines) {
          if (![...covered, ...missed].includes(line)) differences.onlyJacoco.push(show(line));
          else if (covered.includes(line) !== Boolean(ran)) differences.verdict.push(show(line));
        }
        const unknown = [...covered, ...missed].filter(
          (line) => !lines.some((row) => row.line === line),
        );
        differences.onlyOurs.push(...unknown.map(show));
      }
      const figures = KINDS.map((kind) => {
        const sum = (key: string) =>
          theirs.filter((row) => row.kind === kind).reduce((all, row) => all + row[key], 0);
        return `${kind} ${coverage[kind].covered}/${coverage[kind].total} (JaCoCo ${sum('covered')}/${sum('total')})`;
      });
      console.log(`      ${id}: ${figures.join(', ')}`);

      expect(coverage.lines.covered).to.be.above(0);
      expect(differences.verdict).to.deep.equal([]);
      // JaCoCo also counts the lines where the compiler puts a return, a jump or a constructor.
      expect(
        differences.onlyJacoco.filter(
          (line) => !/ (}|(public |private )?(class \w+|\w+\(.*\)) {)$/.test(line),
        ),
      ).to.deep.equal([]);
      // Such a line has no instruction of its own.
      expect(
        differences.onlyOurs.filter((line) => !/ (try|do|while \(true\)) \{$/.test(line)),
      ).to.deep.equal([]);
    });
  }
});
