import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { unzipSync } from 'fflate';
import { GraderFault } from '../../../../model/errors';
import type { BinaryFile } from '../../../../model/exercise';
import { cachedFolder, readSources } from '../../../agent-cache';
import { ConstantPool } from '../bytecode/constant-pool';
import type { Jdk } from '../../jdk';
import {
  type AgentClasses,
  agentFiles,
  archived,
  classFiles,
  compileOwn,
  writeJar,
} from '../../own-classes';
import { NEEDS } from './components';
import { findJUnit, type Found } from './find';
import { CLOCK_HOOKS, withTestClock } from './test-clock';

const PUBLIC = 0x0001;
const ANNOTATION = 0x2000;

/** A runner's source is compiled only where the bundle has the class that it is written against. */
const RUNNERS: [RegExp, string][] = [
  [/^JUnit4/, 'org.junit.Test'],
  [/^Jupiter/, 'org.junit.jupiter.api.Test'],
  [/^Params/, 'org.junit.jupiter.params.ParameterizedTest'],
];

/** All of JUnit that was found, with our runners for it, where a sandbox may read it. */
export interface Bundle extends AgentClasses {
  /** JUnit alone, for the compiler. */
  jar: string;
  /** Its public classes at the top level, by qualified name. */
  classes: Record<string, 'annotation' | 'class'>;
  /** What to do about a part of JUnit that it lacks. */
  advice: string;
}

export async function makeBundle(
  jdk: Jdk,
  agentClasses: string,
  libraries: BinaryFile[],
): Promise<Bundle> {
  const { found, advice } = await findJUnit(libraries);
  const sources = readSources(join(__dirname, 'runner'), '.java');
  const contents = found.map(({ component, jars }) => [component.name, jars]);
  const folder = await cachedFolder(
    'java-junit',
    [agentClasses, CLOCK_HOOKS, sources, contents],
    (draft) => fill(draft, jdk, agentClasses, found, sources),
  );
  const jar = join(folder, 'junit.jar');
  const classes = JSON.parse(
    readFileSync(join(folder, 'classes.json'), 'utf8'),
  ) as Bundle['classes'];
  const uses = NEEDS.filter(({ className }) => className in classes).map(({ id }) => id);
  const jars = [join(folder, 'agent.jar'), jar];
  const agent = await archived(jdk, jars, () => ['katabook.agent.Framework', ...uses]);
  return { jar, ...agent, classes, advice };
}

async function fill(
  folder: string,
  jdk: Jdk,
  agentClasses: string,
  found: Found[],
  sources: BinaryFile[],
): Promise<void> {
  const entries = entriesOf(found);
  const classes = publicClasses(entries);
  writeJar(join(folder, 'junit.jar'), entries);
  writeFileSync(join(folder, 'classes.json'), JSON.stringify(classes));

  const usable = sources.filter(({ path }) =>
    RUNNERS.every(([name, needed]) => !name.test(path) || needed in classes),
  );
  const classPath = [agentClasses, join(folder, 'junit.jar')].join(delimiter);
  await compileOwn(jdk, usable, folder, { classPath }).catch((error: Error) => {
    const jars = new Set(found.flatMap((one) => one.jars.map(({ path }) => path)));
    throw new GraderFault(
      `Katabook cannot use the JUnit in ${[...jars].join(', ')}. It needs JUnit 4 from 4.12, or JUnit 5 from 5.6, ` +
        `in a build for Java ${jdk.feature}. ${error.message.split('\n')[0]}`,
    );
  });
  // Only classes in jars can be archived.
  const agent = {
    ...agentFiles(agentClasses),
    ...classFiles(folder, 'katabook/junit'),
    'dry-run.service': Buffer.from('katabook.junit.JupiterDryRun\n'),
  };
  writeJar(join(folder, 'agent.jar'), agent);
  rmSync(join(folder, 'katabook'), { recursive: true });
}

function entriesOf(found: Found[]): Record<string, Uint8Array> {
  const entries: Record<string, Uint8Array> = {};
  for (const { component, jars } of found) {
    for (const { bytes } of jars) {
      const own = unzipSync(bytes, {
        filter: ({ name }) => component.owns.test(name) && !name.endsWith('/'),
      });
      for (const [name, entry] of Object.entries(own)) entries[name] ??= withTestClock(name, entry);
    }
  }
  return entries;
}

function publicClasses(entries: Record<string, Uint8Array>): Bundle['classes'] {
  const classes: Bundle['classes'] = {};
  for (const [entry, bytes] of Object.entries(entries)) {
    if (!/^[\w/]+\.class$/.test(entry)) continue;
    const flags = new ConstantPool(Buffer.from(bytes)).body.readUInt16BE(0);
    const name = entry.slice(0, -'.class'.length).replaceAll('/', '.');
    if (flags & PUBLIC) classes[name] = flags & ANNOTATION ? 'annotation' : 'class';
  }
  return classes;
}
