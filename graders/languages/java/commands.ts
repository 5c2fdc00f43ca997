import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import type { Limits } from '../../model/exercise';
import { guestEnvironment } from '../../sandbox/environment';
import type { Command, ProcessLimits } from '../../sandbox/sandbox';
import type { Jdk } from './jdk';
import type { Bundle } from './build/junit';
import type { LibraryJars } from './build/libraries';
import { COMPILER_ARCHIVE, type OwnClasses } from './own-classes';

const COMMON_FLAGS = [
  '-XX:+UseSerialGC',
  // The optimizing compiler's own work would be charged to whichever part happened to be running,
  // and is thrown away at each reset. Without it a call costs a third of the CPU time.
  '-XX:TieredStopAtLevel=1',
  '-XX:-UsePerfData',
  '-XX:+DisableAttachMechanism',
  // Mapping the class archive at a random address means rewriting all of it at each start.
  '-XX:+UnlockDiagnosticVMOptions',
  '-XX:ArchiveRelocationMode=0',
  // The number of the JVM's own threads, and of a parallel stream's, must not follow the machine.
  '-XX:ActiveProcessorCount=2',
  // The JVM's warnings would otherwise read as the student's output.
  '-Xlog:disable',
  '-XX:+DisplayVMOutputToStderr',
  '-Dfile.encoding=UTF-8',
  '-Duser.language=en',
  '-Duser.country=US',
  '-Duser.timezone=UTC',
  '-Dline.separator=\n',
  '-Djava.awt.headless=true',
  '-Djava.io.tmpdir=.',
];

/** A fixed nursery lets one large array use all of `memoryMB`, and keeps garbage from piling up. */
const NURSERY_MB = 16;
const AGENT_HEAP_MB = 8;
const JUNIT_HEAP_MB = 8;
const OWN_THREADS = 20;

export const COMPILER_LIMITS: ProcessLimits = { memoryMB: 768, diskMB: 16, processes: 16 };

export function agentCommand(
  jdk: Jdk,
  own: OwnClasses,
  limits: Limits,
  libraries?: LibraryJars,
  junit?: Bundle,
): Command {
  const jar = libraries?.hooked;
  const mockingAgent = junit && libraries?.mockingAgent;
  const ownMB = NURSERY_MB + AGENT_HEAP_MB + (junit ? JUNIT_HEAP_MB : 0);
  const heapMB = Math.ceil(limits.memoryMB) + ownMB;
  const { classPath, options, readable } = junit ?? own.agent;
  return {
    executable: jdk.executable,
    args: [
      ...COMMON_FLAGS,
      `-Xmx${heapMB}m`,
      `-Xms${Math.min(heapMB, 2 * NURSERY_MB)}m`,
      `-Xmn${NURSERY_MB}m`,
      '-Xss4m',
      '-ea',
      // At the usual five times fewer calls, compiling the agent itself takes a third of its life.
      '-XX:Tier3InvocationThreshold=1000',
      '-XX:Tier3MinInvocationThreshold=500',
      '-XX:Tier3CompileThreshold=8000',
      // Compiled code would otherwise drop the message and trace of an exception that is frequent.
      '-XX:-OmitStackTraceInFastThrow',
      // Identity hashes count up, so that a HashSet of plain objects has one order on every run.
      '-XX:+UnlockExperimentalVMOptions',
      '-XX:hashCode=3',
      '-Djava.security.manager=disallow',
      // Later JDKs reflect through method handles, which are slow to start after each reset.
      '-Djdk.reflect.useNativeAccessorOnly=true',
      '-Dsun.reflect.inflationThreshold=2147483647',
      ...options,
      ...(mockingAgent ? [`-javaagent:${mockingAgent}`] : []),
      '-cp',
      // Nothing in the working folder can take the place of the agent's or JUnit's classes.
      [...classPath, '.', ...(jar ? [jar] : [])].join(delimiter),
      'katabook.agent.Agent',
    ],
    probe: [
      ...COMMON_FLAGS,
      '-Xmx64m',
      '-cp',
      classPath.join(delimiter),
      'katabook.agent.SandboxProbe',
    ],
    // A child `java` must be one that can load the classes.
    env: { PATH: [dirname(jdk.executable), guestEnvironment('').PATH].join(delimiter) },
    readable: [...jdk.readable, ...readable, ...[jar, mockingAgent].flatMap((path) => path ?? [])],
    meter: 'thread',
    overhead: { memoryMB: 192, threads: OWN_THREADS },
  };
}

export function compilerCommand(jdk: Jdk, classes: string, jars: string[]): Command {
  const archive = join(classes, COMPILER_ARCHIVE);
  return {
    executable: jdk.executable,
    args: [
      ...COMMON_FLAGS,
      `-Xmx${COMPILER_LIMITS.memoryMB}m`,
      '-Xms64m',
      '-Xss32m',
      ...(existsSync(archive) ? [`-XX:SharedArchiveFile=${archive}`] : []),
      '-cp',
      classes,
      'katabook.compiler.CompileServer',
      ...jars,
    ],
    readable: [...jdk.readable, classes, ...jars],
    overhead: { memoryMB: 256, threads: OWN_THREADS },
  };
}
