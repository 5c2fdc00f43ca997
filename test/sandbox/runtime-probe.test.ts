import { expect } from 'chai';
import { PYTHON_PROBE } from '../../graders/languages/probes';
import { GraderFault } from '../../graders/model/errors';
import { probingRuntimes } from '../../graders/sandbox/runtime-probe';
import type { Command, Sandbox } from '../../graders/sandbox/sandbox';
import { needs } from '../support/needs';
import { NONE, open, python, run, scope } from './support';

describe("a runtime's probe", () => {
  needs('linux', 'python');
  const own = scope();
  let started: Command[];
  beforeEach(() => own.setEnv('KATABOOK_CACHE', own.folder()));

  /** A sandbox in which Python runs `first` before its own program. */
  async function sandboxThat(first: string): Promise<Sandbox> {
    const none = await open(NONE);
    started = [];
    return probingRuntimes({
      name: 'made-up',
      start(command, limits) {
        started.push(command);
        const args = command.args.with(-1, `${first}\n${command.args.at(-1)}`);
        return none.start({ ...command, args }, limits);
      },
    });
  }
  const hello = (probe = PYTHON_PROBE): Command => ({ ...python("print('hello')"), probe });

  it('makes a sandbox that forbids too much a fault of ours, each time', async () => {
    const sandbox = await sandboxThat(
      "import os\ndef no(*_): raise PermissionError('no chance')\nos.urandom = no",
    );
    for (let tries = 1; tries <= 2; tries++) {
      const error = await run(sandbox, hello()).catch((reason) => reason);
      expect(error).to.be.instanceOf(GraderFault);
      expect(error.message).to.match(/made-up sandbox: .*no chance.*doctor --self-test/s);
      expect(started).to.have.length(tries);
    }
  });

  it('runs once on a machine', async () => {
    const first = await sandboxThat('');
    await Promise.all([run(first, hello()), run(first, hello())]);
    expect(started).to.have.length(3);
    expect((await run(await sandboxThat(''), hello())).stdout).to.equal('hello\n');
    expect(started).to.have.length(1);
  });

  it('does not blame the sandbox for what fails without it too', async () => {
    const { stdout } = await run(await sandboxThat(''), hello(['-c', 'exit(1)']));
    expect(stdout).to.equal('hello\n');
  });
});
