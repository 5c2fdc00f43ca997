import { PassThrough, Readable } from 'node:stream';
import { runCli } from '../../graders/cli/cli';
import { REPOSITORY } from './files';

export interface CliOptions {
  cwd?: string;
  stdin?: string;
  env?: NodeJS.ProcessEnv;
  /** The width of a terminal. Without it, output goes to a pipe. */
  columns?: number;
}

/** Runs a command line in this process. */
export async function katabook(
  args: string[],
  { cwd = REPOSITORY, stdin = '', env = {}, columns }: CliOptions = {},
) {
  const printed = { stdout: '', stderr: '' };
  const screen = (name: keyof typeof printed) =>
    Object.assign(new PassThrough(), { isTTY: columns !== undefined, columns }).on(
      'data',
      (chunk) => (printed[name] += chunk),
    );
  const terminal = {
    stdin: () => Readable.from([stdin]),
    stdout: screen('stdout'),
    stderr: screen('stderr'),
    env,
    cwd,
  };
  const status = await runCli(args, terminal);
  await new Promise((resolve) => setImmediate(resolve));
  return { status, ...printed, json: () => JSON.parse(printed.stdout) };
}
