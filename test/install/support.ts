import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { REPOSITORY } from '../support/files';

/** The tests' environment, without the settings that `npm test` hands down. */
export const SHELL = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(command|package_|lifecycle_|config_(local_|global_)?prefix)|NODE_OPTIONS)/.test(
        name,
      ),
  ),
);

/** Gives the standard output of a program that must succeed. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    env: SHELL,
    timeout: 600_000,
    maxBuffer: 2 ** 28,
    ...options,
    encoding: 'utf8',
  });
  expect(status, `${program} ${args.join(' ')}\n${error ?? stdout + stderr}`).to.equal(0);
  return stdout;
}

export function npm(cwd: string, args: string[]): string {
  return run('npm', [...args, '--prefer-offline', '--no-audit', '--no-fund'], { cwd });
}

/** Folders with a space in their paths, which any user can enter. They last as long as the suite. */
export function openFolders(): (name: string) => string {
  let root: string;
  before(() => {
    root = realpathSync(mkdtempSync(join(tmpdir(), 'katabook installs ')));
    chmodSync(root, 0o755);
  });
  after(() => {
    run('chmod', ['-R', 'u+w', root]);
    rmSync(root, { recursive: true });
  });
  return (name) => {
    mkdirSync(join(root, name));
    return join(root, name);
  };
}

/** What a clone would hold if everything in the checkout were committed. */
export function cloneInto(folder: string): string {
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  for (const path of run('git', listing, { cwd: REPOSITORY }).split('\0')) {
    if (path && existsSync(join(REPOSITORY, path)))
      cpSync(join(REPOSITORY, path), join(folder, path));
  }
  const git = (...args: string[]) => run('git', args, { cwd: folder });
  git('init');
  git('add', '.');
  git(
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--no-gpg-sign',
    '-m',
    'All',
  );
  return folder;
}

/** Runs `npm pack` on a folder or a git URL. */
export function pack(source: string, into: string): { file: string; paths: string[] } {
  const [{ filename, files }] = JSON.parse(npm(into, ['pack', source, '--json']));
  return { file: join(into, filename), paths: files.map(({ path }) => path) };
}

/** Both give the path of the command. */
export function installLocally(source: string, project: string): string {
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  npm(project, ['install', source]);
  return join(project, 'node_modules', '.bin', 'katabook');
}

export function installGlobally(source: string, prefix: string, ...flags: string[]): string {
  npm(prefix, ['install', '--global', ...flags, '--prefix', prefix, source]);
  return join(prefix, 'bin', 'katabook');
}
