import { randomBytes } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { GraderFault } from '../../model/errors';
import type { BinaryFile } from '../../model/exercise';
import type { Guest, Sandbox } from '../../sandbox/sandbox';
import { commandLine } from '../../system/command-line';
import { failedToStart, type ProgramFile, SHELL_NAME } from './program';
import type { ToolAccess } from '../tools';

const LIMITS = { memoryMB: 1536, diskMB: 512, processes: 256 };
const CPU_SECONDS = 60;
const WALL_SECONDS = 600;
const READING_MS = 50;
const KEPT_OUTPUT = 1024 * 1024;
/** The limit on a build's output, which reaches the agent in one message. */
const MAX_PRODUCTS_MB = 64;
const COMPILER_BROKE =
  /^(?!\s*\d* \|).*(internal compiler error|Killed signal terminated|cannot execute|Resource temporarily unavailable)/m;

/** The compiler passed a limit on this code. The message is for the student. */
export class BuildLimitExceeded extends Error {}

/** A shell in the sandbox, which sees one submission's sources and the machine's tools. */
export class BuildShell {
  private readonly marker = randomBytes(12).toString('hex');
  private readonly timer = setInterval(() => void this.watch(), READING_MS);
  private readonly began = Date.now();
  private readonly failed: Promise<never>;
  private fail: (error: Error) => void = () => {};
  private productBytes = 0;

  private constructor(private readonly guest: Guest) {
    this.failed = new Promise((_, reject) => (this.fail = reject));
    this.failed.catch(() => {});
    guest.stdout.setEncoding('utf8');
    guest.stderr.resume();
    void guest.exited.then(({ signal }) =>
      this.fail(signal === 'SIGXFSZ' ? tooLarge() : new GraderFault('The build was stopped.')),
    );
  }

  /** Rejects with BuildLimitExceeded at a limit, and with a GraderFault where the machine is to blame. */
  static async use<T>(
    sandbox: Sandbox,
    access: ToolAccess,
    files: BinaryFile[],
    work: (shell: BuildShell) => Promise<T>,
  ): Promise<T> {
    const sh = { executable: realpathSync('/bin/sh'), args: ['-s'] };
    const overhead = { memoryMB: 0, threads: 0 };
    const shell = new BuildShell(await sandbox.start({ ...sh, ...access, overhead }, LIMITS));
    try {
      shell.guest.folder.write(files);
      return await work(shell);
    } finally {
      clearInterval(shell.timer);
      await shell.guest.close();
    }
  }

  /** Runs a command, one at a time. The folder's path is removed from its output. */
  async run(command: string | string[]): Promise<{ ok: boolean; output: string }> {
    const script = Array.isArray(command) ? commandLine(command) : command;
    const line = commandLine(['/bin/sh', '-c', script, SHELL_NAME]);
    const answer = this.answer();
    this.guest.stdin.write(`${line} </dev/null 2>&1; echo "${this.marker} $?"\n`);
    const { code, output } = await Promise.race([answer, this.failed]);

    if (code !== 0 && (this.guest.folder.isFull() || output.includes('No space left on device')))
      throw tooLarge();
    if (code !== 0 && /out of memory allocating|virtual memory exhausted/.test(output))
      throw outOfMemory();
    const wasKilled = code > 128 && code < 160;
    if (failedToStart(code, output) || wasKilled || (code !== 0 && COMPILER_BROKE.test(output)))
      throw buildFault(output || `It ended with status ${code}.`);
    return { ok: code === 0, output: output.replaceAll(`${this.guest.folder.guestPath}/`, '') };
  }

  take(path: string, executable: boolean): ProgramFile {
    const bytes = this.guest.folder.read(path);
    if (!bytes) throw new GraderFault(`The build did not leave ${path}.`);
    this.productBytes += bytes.length;
    if (this.productBytes > MAX_PRODUCTS_MB * 1024 * 1024) throw tooLarge();
    return { path, base64: Buffer.from(bytes).toString('base64'), executable };
  }

  /** Reads every file, except under hidden top-level names, where tools keep their caches. */
  async takeAll(): Promise<ProgramFile[]> {
    const list = async (test: string): Promise<string[]> => {
      const { output } = await this.run(`find . -path './.*' -prune -o -type f ${test} -print0`);
      return output
        .split('\0')
        .slice(0, -1)
        .map((path) => path.slice('./'.length));
    };
    const programs = new Set(await list('-perm -100'));
    return (await list('')).sort().map((path) => this.take(path, programs.has(path)));
  }

  private answer(): Promise<{ code: number; output: string }> {
    const ending = new RegExp(`${this.marker} (\\d+)\n`);
    let output = '';
    let tail = '';
    return new Promise((resolve) => {
      const listen = (text: string): void => {
        if (output.length < KEPT_OUTPUT) output += text;
        tail = tail.slice(-64) + text;
        const code = ending.exec(tail)?.[1];
        if (code === undefined) return;
        this.guest.stdout.off('data', listen);
        resolve({ code: Number(code), output: output.split(this.marker)[0] as string });
      };
      this.guest.stdout.on('data', listen);
    });
  }

  private async watch(): Promise<void> {
    const usage = await this.guest.usage().catch(() => undefined);
    if (usage && usage.memoryMB > LIMITS.memoryMB) this.fail(outOfMemory());
    else if (usage && usage.cpuSeconds > CPU_SECONDS)
      this.fail(new BuildLimitExceeded(`The compiler was stopped after ${CPU_SECONDS} s of work.`));
    else if (Date.now() - this.began > WALL_SECONDS * 1000)
      this.fail(new GraderFault(`The build did not end in ${WALL_SECONDS} s.`));
  }
}

/** For a build failure that is not the submission's fault, and so must not cost marks. */
export function buildFault(output: string): GraderFault {
  return new GraderFault(
    `The build failed for a reason that lies outside the submission. Install any tool that it lacks, or check the language in exercise.yaml. ${output.trim().slice(0, 600)}`,
  );
}

function outOfMemory(): BuildLimitExceeded {
  return new BuildLimitExceeded(`The compiler was stopped at ${LIMITS.memoryMB} MB of memory.`);
}

function tooLarge(): BuildLimitExceeded {
  return new BuildLimitExceeded(
    `The built program is larger than ${MAX_PRODUCTS_MB} MB. Look for a huge array that is given initial values.`,
  );
}
