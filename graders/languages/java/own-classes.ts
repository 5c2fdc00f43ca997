import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { GraderFault, messageOf } from '../../model/errors';
import type { BinaryFile } from '../../model/exercise';
import { cachedFolder, readSources } from '../agent-cache';
import { OVERLOAD_HOOKS } from './build/bytecode/overloads';
import type { Jdk } from './jdk';

const FOLDERS = ['agent', 'agent/hooks', 'build/compiler'];
const ARCHIVE = 'classes.jsa';

/** javac's own classes, ready to be mapped, which takes a third off the first compile of a run. */
export const COMPILER_ARCHIVE = 'javac.jsa';

/** Where the agent and the compile server are. */
export interface OwnClasses {
  /** The class path of both. */
  folder: string;
  agent: AgentClasses;
}

/** The start of an agent's class path, the JVM's options for it, and what it must be able to read. */
export interface AgentClasses {
  classPath: string[];
  options: string[];
  readable: string[];
}

/** They are compiled on first use. */
export async function ownClasses(jdk: Jdk): Promise<OwnClasses> {
  const written = FOLDERS.flatMap((folder) => readSources(join(__dirname, folder), '.java'));
  const sources = [...written, ...OVERLOAD_HOOKS];
  const folder = await cachedFolder('java', [jdk.executable, jdk.version, sources], (draft) =>
    fill(draft, jdk, sources),
  );
  const names = (): string[] =>
    Object.keys(agentFiles(folder)).map((path) => path.replace('.class', '').replaceAll('/', '.'));
  const agent = await archived(jdk, [join(folder, 'agent.jar')], () => [
    'katabook.agent.WarmUp',
    ...names(),
  ]);
  return { folder, agent };
}

async function fill(folder: string, jdk: Jdk, sources: BinaryFile[]): Promise<void> {
  const archive = join(folder, COMPILER_ARCHIVE);
  try {
    // Not every JDK can write an archive.
    const flags = [`-XX:ArchiveClassesAtExit=${archive}`];
    await compileOwn(jdk, sources, folder, { flags }).catch(() => {
      rmSync(archive, { force: true });
      return compileOwn(jdk, sources, folder);
    });
  } catch (error) {
    const cause = messageOf(error);
    throw new GraderFault(`Java ${jdk.version} could not compile Katabook's agent: ${cause}`);
  }
  writeJar(join(folder, 'agent.jar'), agentFiles(folder));
}

export function agentFiles(folder: string): Record<string, Uint8Array> {
  return { ...classFiles(folder, 'katabook/agent'), ...classFiles(folder, 'katabook/agent/hooks') };
}

export function hookFiles(folder: string): BinaryFile[] {
  const files = classFiles(folder, 'katabook/agent/hooks');
  return Object.entries(files).map(([path, bytes]) => ({ path, bytes }));
}

export function classFiles(root: string, folder: string): Record<string, Uint8Array> {
  const files = readSources(join(root, folder), '.class');
  return Object.fromEntries(files.map(({ path, bytes }) => [`${folder}/${path}`, bytes]));
}

export function writeJar(path: string, files: Record<string, Uint8Array>): void {
  const { zipSync } = require('fflate') as typeof import('fflate');
  writeFileSync(path, zipSync(files, { level: 0 }));
}

/**
 * A class path, with an archive of the classes that `program` loads from it, which takes a third
 * off each start. Only jars can be archived, and an archive names them, so they must be in place.
 */
export async function archived(
  jdk: Jdk,
  jars: string[],
  program: () => string[],
): Promise<AgentClasses> {
  const classPath = ['-cp', jars.join(delimiter)];
  // The JVM refuses an archive once a jar has been written again.
  const written = jars.map((jar) => Math.floor(statSync(jar).mtimeMs / 1000));
  const folder = await cachedFolder('java-archive', [jars, written], async (draft) => {
    const flags = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1'];
    const args = [...flags, `-XX:ArchiveClassesAtExit=${ARCHIVE}`, ...classPath, ...program()];
    // Not every JDK can write one.
    await promisify(execFile)(jdk.executable, args, { cwd: draft }).catch(() =>
      rmSync(join(draft, ARCHIVE), { force: true }),
    );
  });
  const archive = join(folder, ARCHIVE);
  const mapped = existsSync(archive) ? [`-XX:SharedArchiveFile=${archive}`] : [];
  return {
    classPath: jars,
    options: mapped,
    readable: [...new Set(jars.map((jar) => dirname(jar))), folder],
  };
}

/** Compiles sources of ours into `folder`. It rejects with what javac said. */
export async function compileOwn(
  jdk: Jdk,
  sources: BinaryFile[],
  folder: string,
  { flags = [], classPath = '.' }: { flags?: string[]; classPath?: string } = {},
): Promise<void> {
  // Copies, because the engine's own files may lie in an archive that javac cannot open.
  const copies = join(folder, 'sources');
  mkdirSync(copies);
  try {
    for (const { path, bytes } of sources) writeFileSync(join(copies, path), bytes);
    const args = [
      ...['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', ...flags, '-cp', '.'],
      'com.sun.tools.javac.Main',
      ...['-proc:none', '-nowarn', '-encoding', 'UTF-8', '-XDstringConcat=inline'],
      ...['-cp', classPath, '-d', folder],
      ...sources.map(({ path }) => path),
    ];
    await promisify(execFile)(jdk.executable, args, { cwd: copies });
  } catch (error) {
    throw new Error((error as { stderr?: string }).stderr || messageOf(error), { cause: error });
  } finally {
    rmSync(copies, { recursive: true });
  }
}
