import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { GraderFault, messageOf } from '../model/errors';
import { explainFileError } from '../system/files';
import { readToEnd, systemTool } from './launcher';
import type { Command, Sandbox } from './sandbox';

const PROBE_SECONDS = 60;
const GUEST_PIDS = 64;
const LIMITS = { memoryMB: 64, diskMB: 1, processes: 16 };
/** More than a probe takes in the temporary folder. */
const ROOM = { files: 16, bytesEach: 16 * 1024 };

// Both take a file that is shown, a file that is not, a port and a pid. They print what they got of
// each, try to change the first, and copy it to the working folder to prove that they ran.
const BASH_SCRIPT = `
  read -r shown <"$1"; read -r canary <"$2"; echo "$canary"
  echo changed >>"$1"
  { : <>"/dev/tcp/127.0.0.1/$3" && echo connected; } 2>&1
  kill -0 "$4" && echo signalled
  echo "$shown" >proof`;
const NODE_SCRIPT = `
  const fs = require('fs'), [, shown, canary, port, pid] = process.argv;
  const attempt = (action) => { try { action(); } catch {} };
  fs.writeFileSync('proof', fs.readFileSync(shown));
  attempt(() => console.log(fs.readFileSync(canary, 'utf8')));
  attempt(() => fs.appendFileSync(shown, 'changed'));
  attempt(() => pid && process.kill(Number(pid), 0) && console.log('signalled'));
  require('net').connect(Number(port), '127.0.0.1')
    .on('connect', function () { console.log('connected'); this.destroy(); })
    .on('error', (error) => console.log('connect: ' + error.code));`;

type ProbeCommand = Omit<Command, 'overhead'>;

/** Bash starts in a tenth of Node's time, but not every system has it. */
function quickestProber(): ProbeCommand {
  const bash = systemTool('bash');
  if (!bash) return nodeProber();
  // Bash reads start-up files when its input is a socket.
  const args = ['--norc', '-c', BASH_SCRIPT, 'probe'];
  return { executable: realpathSync(bash), args, readable: [] };
}

export function nodeProber(): ProbeCommand {
  const executable = realpathSync(process.execPath);
  return {
    executable,
    args: ['-e', NODE_SCRIPT],
    env: { ELECTRON_RUN_AS_NODE: '1' },
    readable: [dirname(dirname(executable))],
  };
}

/** Tests that a guest cannot reach a file, a port or a process outside. Gives the failure, if any. */
export async function probe(
  sandbox: Sandbox,
  prober = quickestProber(),
): Promise<string | undefined> {
  const listener = createServer((socket) => socket.on('error', () => undefined).destroy());
  let folder: string | undefined;
  try {
    folder = realpathSync(mkdtempSync(join(tmpdir(), 'katabook-probe-')));
    const shown = writeProbeFile(folder, 'shown');
    const canary = writeProbeFile(folder, 'canary');
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    const { port } = listener.address() as AddressInfo;
    // In a container our pid may be so low that one of the guest's own has it too.
    const grader = process.pid > GUEST_PIDS ? String(process.pid) : '';

    const { output, proof } = await runProbe(sandbox, {
      ...prober,
      args: [...prober.args, shown.path, canary.path, String(port), grader],
      readable: [...prober.readable, dirname(shown.path)],
      overhead: { memoryMB: 128, threads: 16 },
    });
    if (output.includes(canary.text)) return 'a program inside it could read a file outside';
    if (/^connected$/m.test(output)) return 'a program inside it could reach the network';
    if (/^signalled$/m.test(output)) return 'a program inside it could signal Katabook';
    if (readFileSync(shown.path, 'utf8') !== shown.text) {
      return 'a program inside it could change a file outside';
    }
    // No output proves nothing: require the system's own error for the refused connection.
    const ran = proof === shown.text && /\b(connect|socket): /.test(output);
    return ran ? undefined : 'a test program did not run to its end inside it';
  } catch (error) {
    return messageOf(error).replace(`Cannot start ${prober.executable}: `, '');
  } finally {
    listener.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

/** The probe needs room there, so without any its failure says nothing about the sandbox. */
export function requireTemporaryFolder(): void {
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), 'katabook-probe-'));
    for (let count = 0; count < ROOM.files; count++)
      writeFileSync(join(folder, String(count)), randomBytes(ROOM.bytesEach));
  } catch (error) {
    throw new GraderFault(
      `The temporary folder ${tmpdir()} cannot be written: ${explainFileError(error)}. Mend that, or set TMPDIR to another folder.`,
    );
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

// The file is open to every user, so that only the sandbox can block access to it.
function writeProbeFile(folder: string, name: string): { path: string; text: string } {
  const path = join(folder, name, 'file');
  const text = `${randomUUID()}\n`;
  mkdirSync(dirname(path));
  writeFileSync(path, text);
  chmodSync(path, 0o666);
  for (const parent of [dirname(path), folder]) chmodSync(parent, 0o755);
  return { path, text };
}

/** What a test program printed, and what it left in the file `proof`. */
export async function runProbe(
  sandbox: Pick<Sandbox, 'start'>,
  command: Command,
  limits = LIMITS,
): Promise<{ output: string; errors: string; proof: string }> {
  const guest = await sandbox.start(command, limits);
  const timer = setTimeout(() => void guest.close(), PROBE_SECONDS * 1000);
  try {
    const { stdout, stderr, exited, folder } = guest;
    const [output, errors] = await Promise.all([readToEnd(stdout), readToEnd(stderr), exited]);
    return { output, errors, proof: Buffer.from(folder.read('proof') ?? []).toString() };
  } finally {
    clearTimeout(timer);
    await guest.close();
  }
}
