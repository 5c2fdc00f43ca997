import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import type { Build, Toolchain } from '../../graders/languages/language';
import type { CoverageMap } from '../../graders/model/coverage';
import { DEFAULT_LIMITS, type LanguageSetup } from '../../graders/model/exercise';
import type { SourceFile } from '../../graders/model/submission';
import type { Sandbox } from '../../graders/sandbox/sandbox';
import { Agent } from '../../graders/runtime/host/agent';
import { REPOSITORY } from '../support/files';

export function sample(name: string): Record<string, string> {
  return { [name]: readFileSync(join(REPOSITORY, 'test/data/java-coverage', name), 'utf8') };
}

export function workOf(files: Record<string, string>): [SourceFile[], LanguageSetup] {
  const sources = Object.entries(files).map(([path, text]): SourceFile => ({
    path,
    text,
    origin: 'student',
    shownAs: path,
  }));
  return [
    sources,
    { files: Object.keys(files), optional: [], starter: [], support: [], libraries: [] },
  ];
}

/** Runs a program with counters and without, expects no difference, and gives the maps with their counts. */
export async function measureProgram(
  { sandbox, toolchain }: { sandbox: Sandbox; toolchain: Toolchain },
  files: Record<string, string>,
  main: string,
  release?: number,
) {
  const [sources, plainSetup] = workOf(files);
  const setup = { ...plainSetup, release };
  const run = async ({ program, files }: Build) => {
    const agent = new Agent(
      await sandbox.start(toolchain.agent(DEFAULT_LIMITS, setup), DEFAULT_LIMITS),
    );
    const seen = { printed: '', reached: new Set<number>() };
    agent.listen({ onOutput: (_, text) => (seen.printed += text) });
    agent.onReached = (counters) => counters.forEach((counter) => seen.reached.add(counter));
    await agent.load(program);
    agent.guest.folder.write(files);
    const outcome = await agent.exchange([{ op: 'run', name: main, args: [] }]);
    await agent.close();
    return { ...seen, outcome };
  };
  const plain = await toolchain.build(sources, setup);
  const measured = await toolchain.buildForCoverage(sources, setup);
  const [{ printed, outcome }, counted] = await Promise.all([run(plain), run(measured)]);
  expect(counted).to.deep.include({ printed, outcome });
  expect(measured.errors).to.deep.equal(plain.errors);

  let counter = 0;
  const next = () => Number(counted.reached.has(counter++));
  const maps = measured.measured.map(({ map }) => map);
  for (const { s, f, b } of maps) {
    for (const table of [s, f]) for (const id in table) table[id] = next();
    for (const id in b) b[id] = b[id].map(next);
  }
  return {
    maps,
    printed,
    outcome,
    notes: [...measured.notes, ...measured.unmeasured],
    errors: plain.errors,
  };
}

/** What was not reached, each as its kind and line. */
export function missedIn({ statementMap, fnMap, branchMap, s, f, b }: CoverageMap): string[] {
  return [
    ...Object.keys(s).flatMap((id) => (s[id] ? [] : `statement ${statementMap[id].start.line}`)),
    ...Object.keys(f).flatMap((id) => (f[id] ? [] : `${fnMap[id].name} ${fnMap[id].line}`)),
    ...Object.entries(branchMap).flatMap(([id, { type, line }]) =>
      b[id].flatMap((count, arm) => (count ? [] : `${type} ${line} arm ${arm}`)),
    ),
  ];
}
