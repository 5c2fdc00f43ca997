import { createHash } from 'node:crypto';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { expect } from 'chai';
import { findOnPath } from '../../graders/system/programs';
import { withoutNamespaces } from '../sandbox/no-namespaces';
import { katabook } from '../support/cli';
import { folderWith, writeFiles } from '../support/files';
import { courseWith } from '../support/grade';
import { needs } from '../support/needs';
import { Layout } from './layout';

const RIGHT = 'def add(a, b):\n    return a + b\n';

describe('a Gradescope pack of a Python exercise, where bubblewrap is refused', function () {
  needs('python', 'landlock');
  this.timeout(300_000);
  let layout: Layout;

  before(async function () {
    // Gradescope runs the scripts as root, on Linux.
    if (process.platform !== 'linux' || process.getuid?.() !== 0) return this.skip();
    const cwd = courseWith({
      exercise: 'languages: { python: { files: [calc.py] } }\nlate: { percentPerDay: 10 }',
      cases: `
        - { name: Sums, points: 6, call: Calc.add, rows: { file: ../common/sums.csv } }
        - { name: Secret, points: 4, hidden: true, call: Calc.add, rows: [{ args: [CANARY, s], returns: CANARYs }] }`,
      course: {
        'fixtures/common/sums.csv': 'a,b,returns\n1,2,3\n2,2,4\n',
        'solutions/sample/python/calc.py': RIGHT,
        'marks/sample/marks.csv': 'student,points\n1,1\n',
      },
    });
    const packed = await katabook(['pack', 'sample', '--for', 'gradescope', '--out', 'a.zip'], {
      cwd,
    });
    expect(packed.stdout, packed.stderr).to.include('autograder points to 10');
    layout = new Layout(join(cwd, 'a.zip'));
  });

  after(() => layout?.remove());

  it('carries no marks, and no exercise but its own', () => {
    for (const path of ['course/marks', 'engine/fixtures', 'engine/solutions'])
      expect(existsSync(join(layout.root, 'source', path)), path).to.equal(false);
  });

  it('installs what is absent, checks the download of Node, and tries the reference', () => {
    const release = folderWith({ 'node-v22/bin/README': '' });
    const name = `node-v22.0.0-linux-${process.arch}.tar.gz`;
    writeFiles(release, { 'node-v22/bin/node': `#!/bin/sh\nexec '${process.execPath}' "$@"\n` });
    execFileSync('sh', ['-c', `chmod +x node-v22/bin/node; tar -czf ${name} node-v22`], {
      cwd: release,
    });
    const hash = createHash('sha256')
      .update(readFileSync(join(release, name)))
      .digest('hex');
    layout.mock('curl', `cat "${release}/\${2##*/}"`);
    layout.link('node', undefined);

    writeFiles(release, { 'SHASUMS256.txt': `${'0'.repeat(64)}  ${name}\n` });
    expect(layout.run('source/setup.sh').log).to.include('FAILED');
    expect(existsSync(join(layout.root, 'node', 'bin'))).to.equal(false);

    writeFiles(release, { 'SHASUMS256.txt': `${hash}  ${name}\n` });
    const { status, log } = layout.run('source/setup.sh');
    expect(status, log).to.equal(0);
    expect(log).to.include('install -y --no-install-recommends bubblewrap\n');
    expect(statSync(join(layout.root, 'source')).mode & 0o777).to.equal(0o700);
  });

  it('grades right work that is a day late', () => {
    const { status, results, log } = layout.handIn(
      { 'calc.py': RIGHT },
      '2026-03-03T09:00:00.1-07:00',
    );
    expect(status, log).to.equal(0);
    expect(results).to.include({ score: 9, output_format: 'text', stdout_visibility: 'hidden' });
    expect(results.extra_data.sandbox).to.equal('landlock');
    expect(results.tests[1]).to.include({
      name: 'Secret',
      score: 4,
      visibility: 'after_published',
    });
  });

  for (const sandbox of ['landlock', 'unprivileged']) {
    it(`runs the code, in ${sandbox}, with no course, no results and no network`, async () => {
      const listener = createServer((socket) => socket.destroy());
      await once(listener.listen(0, '127.0.0.1'), 'listening');
      const { port } = listener.address() as AddressInfo;
      layout.under = withoutNamespaces({ landlock: sandbox === 'landlock' });
      const paths = [
        'source/course/fixtures/sample/cases.yaml',
        'submission_metadata.json',
        'results/results.json',
      ];
      const { results, text, log } = layout.handIn({
        'calc.py': [
          'import os, socket',
          'def add(a, b):',
          `    paths = ${JSON.stringify(paths.map((path) => join(layout.root, path)))}`,
          '    is_open = any(os.access(path, mode) for path in paths for mode in (os.R_OK, os.W_OK))',
          '    open("own.txt", "w").close()',
          `    try: online = socket.socket().connect_ex(("127.0.0.1", ${port})) == 0`,
          '    except OSError: online = False',
          '    return f"root {os.getuid() == 0}, open {is_open}, online {online}"',
        ].join('\n'),
      });
      listener.close();
      layout.under = [];
      expect([results.score, results.extra_data.sandbox]).to.eql([0, sandbox]);
      expect(results.tests[0].output).to.include('root False, open False, online False');
      expect(text).not.to.include('CANARY');
      expect(log, 'what staff see').to.include('CANARY');
    });
  }

  it('uses bubblewrap where the host allows it', () => {
    layout.link('bwrap', findOnPath('bwrap')[0]);
    const { results } = layout.handIn({ 'calc.py': RIGHT });
    expect([results.score, results.extra_data.sandbox]).to.deep.equal([10, 'bubblewrap']);
  });

  const expectNoScore = ({ status, text, results }: ReturnType<Layout['handIn']>, why: string) => {
    expect(status).not.to.equal(0);
    expect(text).not.to.include('"score"');
    expect(results.output).to.include('NOT GRADED').and.include(why);
  };

  it('gives no score when the files are not found', () => {
    expectNoScore(layout.handIn({ 'essay.txt': 'Words.' }), 'calc.py');
  });

  it('gives no score when the reference loses points on this machine too', () => {
    const wrong = RIGHT.replace('+', '*');
    writeFiles(layout.root, { 'source/course/solutions/sample/python/calc.py': wrong });
    expectNoScore(layout.handIn({ 'calc.py': wrong }), 'The python reference loses points here');
  });

  it('gives no score when the engine dies', () => {
    writeFiles(layout.root, { 'node/bin/node': '#!/bin/sh\nexit 137\n' });
    expectNoScore(layout.handIn({ 'calc.py': RIGHT }), 'stopped before it had a result');
  });
});
