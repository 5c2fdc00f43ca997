import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { GraderFault } from '../../../model/errors';
import type { BinaryFile } from '../../../model/exercise';
import { cachedFolder, readSources } from '../../agent-cache';
import { ConstantPool } from '../bytecode/constant-pool';
import type { Jdk } from '../jdk';
import { compileOwn } from '../own-classes';
import { findComponents, type Found } from './find';
import { CLOCK_HOOKS, withPatientClock } from './patient-clock';

const PUBLIC = 0x0001;
const ANNOTATION = 0x2000;

/** A runner's source is compiled only where the bundle has the class that it is written against. */
const RUNNERS: [RegExp, string][] = [
  [/^JUnit4/, 'org.junit.Test'],
  [/^Jupiter/, 'org.junit.jupiter.api.Test'],
  [/^Params/, 'org.junit.jupiter.params.ParameterizedTest'],
];

/** All of JUnit that was found, with our runners for it, where a sandbox may read it. */
export interface Bundle {
  /** Has the runners' classes, and the jar. */
  folder: string;
  jar: string;
  /** Its public classes at the top level, by qualified name. */
  classes: Record<string, 'annotation' | 'class'>;
}

export async function makeBundle(
  jdk: Jdk,
  agentClasses: string,
  libraries: BinaryFile[],
): Promise<Bundle> {
  const found = findComponents(libraries);
  const sources = readSources(join(__dirname, 'runner'), '.java');
  const content = [
    agentClasses,
    CLOCK_HOOKS,
    sources,
    found.map(({ component, jars }) => [component.id, jars]),
  ];
  const folder = await cachedFolder('java-junit', content, async (draft) => {
    const entries = entriesOf(found);
    const classes = publicClasses(entries);
    writeFileSync(join(draft, 'junit.jar'), zipSync(entries, { level: 0 }));
    writeFileSync(join(draft, 'classes.json'), JSON.stringify(classes));
    writeFileSync(join(draft, 'dry-run.service'), 'katabook.junit.JupiterDryRun\n');
    const usable = sources.filter(({ path }) =>
      RUNNERS.every(([name, needed]) => !name.test(path) || needed in classes),
    );
    const classPath = [agentClasses, join(draft, 'junit.jar')].join(delimiter);
    await compileOwn(jdk, usable, draft, { classPath }).catch((error: Error) => {
      const jars = new Set(found.flatMap((one) => one.jars.map(({ path }) => path)));
      throw new GraderFault(
        `Katabook cannot use the JUnit in ${[...jars].join(', ')}. It needs 4.12 or 5.6 or later, ` +
          `in a build for Java ${jdk.feature}. ${error.message.split('\n')[0]}`,
      );
    });
  });
  const classes = JSON.parse(
    readFileSync(join(folder, 'classes.json'), 'utf8'),
  ) as Bundle['classes'];
  return { folder, jar: join(folder, 'junit.jar'), classes };
}

function entriesOf(found: Found[]): Record<string, Uint8Array> {
  const entries: Record<string, Uint8Array> = {};
  for (const { component, jars } of found) {
    for (const { bytes } of jars) {
      const own = unzipSync(bytes, {
        filter: ({ name }) => component.owns.test(name) && !name.endsWith('/'),
      });
      for (const [name, entry] of Object.entries(own))
        entries[name] ??= withPatientClock(name, entry);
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
