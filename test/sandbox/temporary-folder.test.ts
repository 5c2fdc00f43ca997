import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'chai';
import { classroom } from '../classwork/support';
import { folderWith, REPOSITORY } from '../support/files';
import { needs } from '../support/needs';
import { bwrap, scope } from './support';

describe('a temporary folder with no room', () => {
  needs('bubblewrap');
  const own = scope();

  it('is named as the cause, with no advice to leave the sandbox', () => {
    const [room, full] = [classroom(), folderWith()];
    const { status, stderr } = spawnSync(
      bwrap,
      [
        ...['--dev-bind', '/', '/', '--size', '4096', '--tmpfs', full, process.execPath],
        ...['--require', join(REPOSITORY, 'scripts', 'register.js')],
        ...[
          join(REPOSITORY, 'graders', 'cli', 'main.ts'),
          'grade',
          'sample',
          'class',
          '--out',
          'out',
        ],
      ],
      // ts-node keeps a cache of its own in the temporary folder.
      {
        cwd: room.cwd,
        env: { ...process.env, TMPDIR: full, DISABLE_V8_COMPILE_CACHE: '1' },
        encoding: 'utf8',
      },
    );
    expect(stderr)
      .to.include(`${full} cannot be written: the disk is full`)
      .and.not.include('sandbox');
    expect(status).to.equal(3);
  });

  it('never lets code run without the sandbox', async () => {
    const room = classroom();
    own.setEnv('TMPDIR', join(folderWith(), 'absent'));
    for (const args of [['check', 'sample', 'class/bo'], ['verify'], ['doctor']]) {
      const { status, stdout, stderr } = await room.run(...args);
      expect(stdout + stderr)
        .to.include('set TMPDIR')
        .and.not.include('sandbox');
      expect(status).to.equal(3);
    }
  });
});
