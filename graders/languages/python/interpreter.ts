import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { RuntimeMissing } from '../../model/errors';
import { byNaturalOrder } from '../../system/files';
import { findOnPath, installLine } from '../../system/programs';

export interface Interpreter {
  /** Such as `3.11.2`. */
  version: string;
  /** The real program, behind any shim, link or virtual environment. */
  executable: string;
  /** The command that it was found by, which may be a virtual environment's. */
  launcher: string;
  /** Where its library is: the prefix, then the prefix for compiled modules. */
  prefixes: string[];
}

const OLDEST = '3.9';
const RUN_OPTIONS = { timeout: 60_000, windowsHide: true };
const run = promisify(execFile);

// Python 2 must be able to run this too, to be told that it is too old.
const PROBE = `
import sys
del sys.path[0]
import json, os
real = os.path.realpath
prefixes = [getattr(sys, "base_" + name, sys.prefix) for name in ("prefix", "exec_prefix")]
print(json.dumps({
    "version": "%d.%d.%d" % tuple(sys.version_info[:3]),
    "executable": real(getattr(sys, "_base_executable", None) or sys.executable),
    "prefixes": [real(prefix) for prefix in prefixes],
}))`;

export async function findInterpreter(): Promise<Interpreter> {
  const chosen = process.env.KATABOOK_PYTHON;
  let tooOld: Interpreter | undefined;
  for (const candidate of chosen ? [chosen] : ['python3', 'python', 'py'].flatMap(findOnPath)) {
    const interpreter = await probe(candidate);
    if (interpreter && byNaturalOrder(interpreter.version, OLDEST) >= 0) return interpreter;
    tooOld ??= interpreter;
  }

  const needed = `Python ${OLDEST} or later`;
  const install = installLine({ apt: 'python3', brew: 'python', winget: 'Python.Python.3.13' });
  if (chosen) {
    const what = tooOld ? `is Python ${tooOld.version}` : 'is not a Python that runs';
    throw new RuntimeMissing(
      `KATABOOK_PYTHON names ${chosen}, which ${what}. Point it at ${needed}, or unset it and install one: ${install}`,
    );
  }
  const found = tooOld ? `only Python ${tooOld.version} was found` : 'none was found';
  throw new RuntimeMissing(`${needed} is needed, but ${found}. Install it with: ${install}`);
}

/** Runs a script of ours, never a student's, outside the sandbox. */
export async function runPython(executable: string, args: string[]): Promise<string> {
  return (await run(executable, ['-E', '-s', '-S', ...args], RUN_OPTIONS)).stdout;
}

/**
 * A command to put before Python's, so that objects get the same addresses in every process. Those
 * decide the order of a set of objects. Empty where the system cannot, or a container refuses.
 */
export async function withFixedAddresses(): Promise<string[]> {
  const command = ['/usr/bin/setarch', '-R'] as const;
  if (process.platform !== 'linux') return [];
  return run(command[0], [command[1], 'true']).then(
    () => [...command],
    () => [],
  );
}

/** The folders that its user's own imports come from, which is where pip puts packages. */
export async function searchPathOf({ launcher }: Interpreter): Promise<string[]> {
  const script = 'import sys; del sys.path[0]; import json; print(json.dumps(sys.path))';
  const { stdout } = await run(launcher, ['-c', script], RUN_OPTIONS);
  // A start-up file of the machine's may print first.
  return JSON.parse(stdout.trim().split('\n').at(-1) as string) as string[];
}

async function probe(candidate: string): Promise<Interpreter | undefined> {
  try {
    const found = JSON.parse(await runPython(candidate, ['-c', PROBE])) as Interpreter;
    return typeof found.version === 'string' ? { ...found, launcher: candidate } : undefined;
  } catch {
    // A shim with nothing behind it, or the stub that Windows puts on the PATH.
    return undefined;
  }
}
