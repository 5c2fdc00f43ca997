import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync, type Zippable } from 'fflate';
import { GraderFault } from '../../../model/errors';
import type { BinaryFile, LanguageSetup } from '../../../model/exercise';
import { cachedFiles, cacheLosses } from '../../agent-cache';
import { installHooks } from './bytecode/install-hooks';
import { HOOKS } from './bytecode/hooks';

/** The course's jars, merged into one where a sandbox may read it. */
export interface LibraryJars {
  /** For the compiler. */
  plain: string;
  /**
   * For the agent: a library's chance and exits are hooked like the student's. It lacks the classes
   * that students hand in, for which a library's must never stand in.
   */
  hooked: string;
  /** Where the libraries hold Mockito: the Java agent that it would otherwise attach, which a guest cannot. */
  mockingAgent?: string;
  /** The class files of `plain`, by their internal names. */
  classes: Map<string, Uint8Array>;
}

// A manifest could put further files on the class path, and a signature would not survive merging.
const LEFT_OUT =
  /^META-INF\/(MANIFEST\.MF|versions\/.*|[^/]*\.(SF|RSA|DSA|EC))$|module-info\.class$|\/$/;

/** Mockito also runs before any part does, when the hooks have nobody to answer them. */
const UNHOOKED = /^(org\/mockito|net\/bytebuddy|org\/objenesis)\//;
const INSTALLER = 'net/bytebuddy/agent/Installer';
const AGENT_MANIFEST = `Premain-Class: ${INSTALLER.replaceAll('/', '.')}
Can-Redefine-Classes: true
Can-Retransform-Classes: true
`;

const MAJOR_VERSION_OFFSET = 6;
const VERSIONS_BEFORE_JAVA_1 = 44;

const made = new WeakMap<LanguageSetup, { jars: LibraryJars; losses: number }>();

export function libraryJars(setup: LanguageSetup): LibraryJars | undefined {
  const { libraries, files } = setup;
  if (libraries.length === 0) return undefined;
  const losses = cacheLosses();
  const known = made.get(setup);
  if (known?.losses === losses) return known.jars;

  const askedFor = files.map((path) => path.replace(/\.java$/, '.class'));
  const folder = cachedFiles('java-libraries', [libraries, askedFor, HOOKS, AGENT_MANIFEST], () =>
    merged(libraries, askedFor),
  );
  const plain = join(folder, 'plain.jar');
  const classes = classesIn(plain);
  const mockingAgent = classes.has(INSTALLER) ? join(folder, 'agent.jar') : undefined;
  const jars = { plain, hooked: join(folder, 'hooked.jar'), mockingAgent, classes };
  made.set(setup, { jars, losses });
  return jars;
}

function classesIn(jar: string): Map<string, Uint8Array> {
  const entries = unzipSync(readFileSync(jar), { filter: ({ name }) => name.endsWith('.class') });
  return new Map(
    Object.entries(entries).map(([name, bytes]) => [name.slice(0, -'.class'.length), bytes]),
  );
}

/** The release that a readable jar was compiled for, going by its first class. */
export function releaseOf({ bytes }: BinaryFile): number {
  let classes = 0;
  const filter = ({ name }: { name: string }): boolean =>
    name.endsWith('.class') && !LEFT_OUT.test(name) && classes++ === 0;
  const [first] = Object.values(unzipSync(bytes, { filter }));
  return first ? Buffer.from(first).readUInt16BE(MAJOR_VERSION_OFFSET) - VERSIONS_BEFORE_JAVA_1 : 0;
}

function merged(libraries: BinaryFile[], askedFor: string[]): BinaryFile[] {
  const plain: Zippable = {};
  const hooked: Zippable = {};
  // Of two entries with one name the first wins, as on a class path.
  for (const library of libraries.toReversed()) {
    try {
      const entries = unzipSync(library.bytes, { filter: ({ name }) => !LEFT_OUT.test(name) });
      for (const [name, own] of Object.entries(entries)) {
        // Every jar's providers of a service count.
        const later = name.startsWith('META-INF/services/') && (plain[name] as Uint8Array);
        const bytes = later ? Buffer.concat([own, Buffer.from('\n'), later]) : own;
        plain[name] = bytes;
        if (askedFor.includes(name)) continue;
        hooked[name] =
          name.endsWith('.class') && !UNHOOKED.test(name)
            ? installHooks(Buffer.from(bytes))
            : bytes;
      }
    } catch {
      throw new GraderFault(`The library ${library.path} is not a readable jar. Replace it.`);
    }
  }
  return [
    { path: 'plain.jar', bytes: zipSync(plain, { level: 0 }) },
    { path: 'agent.jar', bytes: zipSync({ 'META-INF/MANIFEST.MF': Buffer.from(AGENT_MANIFEST) }) },
    { path: 'hooked.jar', bytes: zipSync(hooked, { level: 0 }) },
  ];
}
