import { expect } from 'chai';
import { spawnSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { needs } from '../support/needs';
import { bwrap, scope } from './support';

// For anyone but root, the other files have already shown this.
if (process.getuid?.() === 0) {
  describe('the sandbox of an ordinary user', () => {
    needs('bubblewrap', 'landlock');
    const own = scope();

    it('passes the same tests', function () {
      this.timeout(600_000);
      // Root's own Node may lie where nobody else can run it.
      const node = join(own.folder({ 'bin/node': '' }), 'bin/node');
      copyFileSync(process.execPath, node);
      const files = [
        'guest',
        'usage',
        'folder',
        'isolation',
        'bubblewrap',
        'landlock',
        'probe',
      ].map((name) => join(__dirname, `${name}.test.ts`));
      const mocha = [require.resolve('mocha/bin/mocha.js'), '--reporter', 'dot'];
      // Without isolation, only what depends on permissions differs between users.
      const chosen = ['--grep', 'guest of no sandbox', '--invert'];
      // A coverage tool would follow a direct child, which could then not write its report.
      const env = ['-i', `PATH=${dirname(bwrap!)}:/usr/bin:/bin`, `CI=${process.env.CI ?? ''}`];
      const first = ['--file', join(__dirname, 'drop-root.ts')];
      const args = [...env, node, ...mocha, ...chosen, ...first, ...files];
      const { status, stdout, stderr } = spawnSync('env', args, { encoding: 'utf8' });
      expect(status, stdout + stderr).to.equal(0);
      expect(stdout).to.match(/\b\d\d+ passing/);
    });
  });
}
