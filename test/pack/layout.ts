// A scratch copy of Gradescope's /autograder, in which a pack's own scripts run.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync } from 'node:fs';
import { realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { writeTree } from '../../graders/authoring/pack/files';
import { systemTool } from '../../graders/sandbox/launcher';
import { findOnPath } from '../../graders/system/programs';
import { type Files, writeFiles } from '../support/files';

const TOOLS = 'bash sh dirname mkdir chmod cat grep sed awk uname tar gzip sha256sum rm ln';

export function unzip(file: string, folder: string): void {
  const entries = Object.entries(unzipSync(readFileSync(file)));
  writeTree(
    folder,
    entries.map(([path, bytes]) => ({ path, bytes })),
  );
}

export class Layout {
  // Not among the tests' own folders, which another user cannot enter.
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'katabook-autograder-')));
  private readonly bin = join(this.root, 'bin');
  /** A command that the scripts are run under. */
  under: string[] = [];

  /** Its PATH has no real installer, so the scripts cannot change this machine. */
  constructor(zip: string) {
    unzip(zip, join(this.root, 'source'));
    cpSync(join(this.root, 'source', 'run_autograder'), join(this.root, 'run_autograder'));
    mkdirSync(this.bin);
    for (const name of TOOLS.split(' ')) this.link(name, findOnPath(name)[0]);
    // The system's own, since another user cannot reach those in a home folder.
    for (const name of ['python3', 'java', 'javac']) this.link(name, systemTool(name));
    this.link('node', process.execPath);
    this.mock('dpkg', '[ "$2" = bubblewrap ] || echo "Status: install ok installed"');
    this.mock('apt-get', 'echo "apt-get $*"');
    this.mock('bwrap', 'echo "bwrap: No permissions to create new namespace" >&2; exit 1');
  }

  link(name: string, program: string | undefined): void {
    rmSync(join(this.bin, name), { force: true });
    if (program) symlinkSync(program, join(this.bin, name));
  }

  mock(name: string, script: string): void {
    this.link(name, undefined);
    writeFileSync(join(this.bin, name), `#!/bin/sh\n${script}\n`);
    chmodSync(join(this.bin, name), 0o755);
  }

  run(script: string) {
    const [program, ...args] = [...this.under, join(this.bin, 'bash'), join(this.root, script)];
    const { status, stdout, stderr } = spawnSync(program, args, {
      cwd: this.root,
      env: { PATH: this.bin },
      encoding: 'utf8',
    });
    return { status, log: stdout + stderr };
  }

  handIn(work: Files, createdAt = '2026-03-02T20:00:00.000000-07:00') {
    const submission = join(this.root, 'submission');
    rmSync(submission, { recursive: true, force: true });
    writeFiles(submission, work);
    const metadata = {
      created_at: createdAt,
      assignment: { due_date: '2026-03-02T23:00:00.000000-07:00' },
    };
    writeFiles(this.root, { 'submission_metadata.json': JSON.stringify(metadata) });
    const ran = this.run('run_autograder');
    const text = readFileSync(join(this.root, 'results', 'results.json'), 'utf8');
    return { ...ran, text, results: JSON.parse(text) };
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true });
  }
}
