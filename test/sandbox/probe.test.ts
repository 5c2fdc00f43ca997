import { expect } from 'chai';
import { tmpdir } from 'node:os';
import { delimiter } from 'node:path';
import { openSandbox } from '../../graders/sandbox';
import { nodeProber, probe } from '../../graders/sandbox/probe';
import { needs } from '../support/needs';
import { bwrap, run, scope, shell, until } from './support';

describe('choosing a sandbox', () => {
  needs('bubblewrap');
  const own = scope();
  // As on a kernel with no Landlock, which would otherwise take the place of a refused bubblewrap.
  beforeEach(() => own.setEnv('KATABOOK_LANDLOCK_ABI', '0'));

  /** A `bwrap` that runs `script` on its arguments, the array `args`, and then the real one. */
  function fake(script: string): string {
    const source = `#!/bin/bash\nargs=("$@")\n${script}\nexec ${bwrap} "\${args[@]}"\n`;
    return own.folder({ bwrap: source });
  }
  const replacing = (word: string, by: string) =>
    `args=(); for a; do if [ "$a" = ${word} ]; then args+=(${by}); else args+=("$a"); fi; done`;

  async function lackingWith(script: string) {
    own.setEnv('PATH', fake(script));
    const sandbox = await openSandbox();
    expect(sandbox.name).to.equal('none');
    return sandbox.lacking;
  }

  it('gives the install line when there is no bubblewrap', async () => {
    own.setEnv('PATH', own.folder());
    const sandbox = await openSandbox();
    expect(sandbox.name).to.equal('none');
    expect(sandbox.lacking).to.include('apt-get install bubblewrap');
    expect((await run(sandbox, shell('echo runs'))).stdout).to.equal('runs\n');
  });

  it('refuses one that shares the network', async () => {
    expect(await lackingWith(replacing('--unshare-net', ''))).to.include('reach the network');
  });

  it('refuses a sandbox whose guests can signal the grader', async () => {
    const sandbox = await openSandbox();
    // The guest is given its own pid as the grader's.
    const start: typeof sandbox.start = (command, limits) =>
      sandbox.start({ ...command, args: command.args.with(-1, '2') }, limits);
    expect(await probe({ ...sandbox, start })).to.include('signal');
    expect(await probe({ ...sandbox, start }, nodeProber())).to.include('signal');
  });

  it('refuses one that shows files outside', async () => {
    const folder = own.folder();
    own.setEnv('TMPDIR', folder);
    const leak = replacing('--proc', `--ro-bind ${folder} ${folder} --proc`);
    expect(await lackingWith(leak)).to.include('read a file outside');
  });

  it('refuses one that lets files be changed', async () => {
    const script = `for i in "\${!args[@]}"; do
      [[ \${args[i]} = --ro-bind && \${args[i+1]} = ${tmpdir()}/* ]] && args[i]=--bind; done`;
    expect(await lackingWith(script)).to.include('change a file outside');
  });

  it('refuses one that only runs the command', async () => {
    const script = `while [ $# -gt 0 ] && [ "$1" != -- ]; do shift; done; shift
      echo "{ \\"child-pid\\": $$ }" >&7; exec "$@"`;
    expect(await lackingWith(script)).to.include('no mnt namespace of its own');
  });

  it('refuses one that runs nothing, or not the test program', async () => {
    expect(await lackingWith('exit 0')).to.include('ended with status 0');
    expect(await lackingWith(replacing('--norc', '--version'))).to.include('did not run');
  });

  it("passes on a bubblewrap's complaint, with a next step", async () => {
    const lacking = await lackingWith('echo "bwrap: setting up uid map: denied" >&2; exit 1');
    expect(lacking)
      .to.include(
        '(bwrap: setting up uid map: denied). Landlock cannot be used (this kernel lacks it',
      )
      .and.include('docs/isolation.md');
  });

  it('goes on to the next on the PATH', async () => {
    own.setEnv('PATH', [fake('exit 1'), process.env.PATH].join(delimiter));
    expect((await openSandbox()).name).to.equal('bubblewrap');
  });

  it("keeps the grader's user where it cannot be changed", async () => {
    own.setEnv('PATH', fake('[[ "$*" = *--reuid* ]] && exit 1'));
    const sandbox = await openSandbox();
    expect(sandbox.name).to.equal('bubblewrap');
    expect((await run(sandbox, shell('id -u'))).stdout).to.equal(`${process.getuid!()}\n`);
  });

  it('stops a flood of files itself where bubblewrap has no --size', async () => {
    own.setEnv('PATH', fake('[[ $1 = --help || "$*" = *" --size "* ]] && exit 1'));
    const sandbox = await openSandbox();
    expect(sandbox.name).to.equal('bubblewrap');
    const flood = 'for a in 1 2 3 4 5 6; do head -c 1000000 /dev/zero >$a; done; read a';
    const guest = await own.start(sandbox, shell(flood));
    await until(async () => !(await guest.usage()));
    expect((await guest.exited).signal).to.equal('SIGXFSZ');
    expect(guest.folder.isFull()).to.equal(true);
  });

  it('gets the same verdicts from Node as from bash', async () => {
    const none = await openSandbox({ isolate: false });
    expect(await probe(await openSandbox(), nodeProber())).to.equal(undefined);
    expect(await probe(none, nodeProber())).to.include('read a file outside');
    expect(await probe(none)).to.include('read a file outside');
  });
});
