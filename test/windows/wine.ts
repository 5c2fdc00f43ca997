// Runs Windows's own builds of Node, Python and the JDK under Wine. Wine's quirks end here.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { buildSync } from 'esbuild';
import { unzipSync } from 'fflate';
import { typeFiles } from '../../graders/authoring/init/types';
import { portablePackages } from '../../graders/authoring/pack/engine/packages';
import { writeTree } from '../../graders/authoring/pack/files';
import { run } from '../install/support';
import { folderWith, REPOSITORY, writeFiles } from '../support/files';
import { until } from './support';

const { WINDOWS_RUNTIMES } = require('../../scripts/programs');

const PREFIX = join(dirname(WINDOWS_RUNTIMES), 'wine');
const COPIED = 'graders test exercises fixtures solutions examples schemas scripts'.split(' ');

export const onDrive = (path: string) => `Z:${path.replaceAll('/', '\\')}`;

const CERTIFICATES = onDrive('/etc/ssl/certs/ca-certificates.crt');

/** Wine lacks this option of sockets, which npm and `fetch` set before they connect. */
const SOCKETS = 'require("net").Socket.prototype.setKeepAlive = function () { return this; };';

/** Wine aborts in WMI, through which pip would ask for the system's version. */
const WITHOUT_WMI = 'import sys; sys.modules["_wmi"] = None';

export const ENVIRONMENT = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(NODE|NYC|KATABOOK|JAVA|XDG|npm)_/.test(name),
    ),
  ),
  LC_ALL: 'C.UTF-8',
  // Node asserts that its console has a title.
  NODE_OPTIONS: '--title=node --require C:/sockets.js',
  NODE_EXTRA_CA_CERTS: CERTIFICATES,
  PIP_CERT: CERTIFICATES,
  // Installed from Linux, pip and pytest lie where Linux would have them.
  PYTHONPATH: `C:\\site;${onDrive(join(WINDOWS_RUNTIMES, 'lib', 'python3.12', 'site-packages'))}`,
  WINEPREFIX: PREFIX,
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree=;mshtml=',
  // The JDK's own programs come before conda's wrappers, which hang.
  WINEPATH: ['', 'Library/lib/jvm/bin', 'Library/bin']
    .map((folder) => onDrive(join(WINDOWS_RUNTIMES, folder)))
    .join(';'),
};

/**
 * The first program to ask for the desktop starts explorer.exe, which would keep that program's pipes
 * open for ever. This one asks first, and keeps Wine's server running.
 */
const HOLD_DESKTOP = `import ctypes, os, sys, time
ctypes.windll.user32.GetDesktopWindow()
open(sys.argv[1], "w").close()
while os.path.exists(sys.argv[1]): time.sleep(0.2)`;

/** Readies Wine for the enclosing `describe`. */
export function withWine() {
  let held: string;
  let holder: Promise<unknown> | undefined;

  before(async function () {
    this.timeout(600_000);
    if (!fs.existsSync(join(PREFIX, 'ready'))) {
      await wine(['wineboot', '--init']);
      await wine(['winecfg', '-v', 'win10']);
      fs.writeFileSync(join(PREFIX, 'ready'), '');
    }
    const quirks = { 'sockets.js': SOCKETS, 'site/sitecustomize.py': WITHOUT_WMI };
    writeFiles(join(PREFIX, 'drive_c'), quirks);
    held = join(folderWith(), 'held');
    // Python, unlike Node, cannot use a Unix file as a standard stream.
    const args = ['python.exe', '-S', '-c', HOLD_DESKTOP, onDrive(held)];
    holder = once(spawn('wine', args, { env: ENVIRONMENT, stdio: 'ignore' }), 'exit');
    await until(() => fs.existsSync(held), 300);
  });

  after(async () => {
    if (holder) fs.rmSync(held, { force: true });
    await holder;
  });
}

/** Debian's Maven lacks its library for Windows, so it fetches Apache's own build. */
export function installMaven() {
  const [version, drive] = ['3.9.9', join(PREFIX, 'drive_c')];
  const [script, home] = [join(drive, 'windows', 'mvn.cmd'), `C:/apache-maven-${version}`];
  if (fs.existsSync(script)) return;
  const folder = folderWith();
  const copy = 'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy';
  const artifact = `-Dartifact=org.apache.maven:apache-maven:${version}:zip:bin`;
  run('mvn', ['--batch-mode', copy, artifact, `-DoutputDirectory=${folder}`], { cwd: folder });
  const zip = fs.readFileSync(join(folder, fs.readdirSync(folder)[0]!));
  writeFiles(drive, unzipSync(zip, { filter: ({ name }) => !name.endsWith('/') }));
  // Wine's cmd cannot run the script that comes with it.
  const line = [
    `@java -Dmaven.home=${home} -Dclassworlds.conf=${home}/bin/m2.conf`,
    '-Dmaven.multiModuleProjectDirectory=. -Djavax.net.ssl.trustStore=Z:/etc/ssl/certs/java/cacerts',
    `"-Duser.home=${onDrive(homedir())}" -cp ${home}/boot/plexus-classworlds-2.8.0.jar`,
    'org.codehaus.plexus.classworlds.launcher.Launcher %*',
  ];
  fs.writeFileSync(script, `${line.join(' ')}\r\n`);
}

export interface WineOptions {
  cwd?: string;
  env?: Record<string, string>;
  stdin?: string;
}

/** Node for Windows cannot use a Unix pipe as a standard stream, so each is a file. */
export async function wine(args: string[], { cwd, env, stdin = '' }: WineOptions = {}) {
  const folder = folderWith({ 0: stdin });
  const stdio = ['r', 'w', 'w'].map((mode, index) => fs.openSync(join(folder, `${index}`), mode));
  const child = spawn('wine', args, { cwd, env: { ...ENVIRONMENT, ...env }, stdio });
  stdio.forEach((descriptor) => fs.closeSync(descriptor));
  const [status] = await once(child, 'exit');
  const [stdout, stderr] = ['1', '2'].map((name) => fs.readFileSync(join(folder, name), 'utf8'));
  return { status: status as number, stdout, stderr };
}

/** A copy of the repository, at a path with a space and an accent, whose TypeScript is compiled already. */
export function copyForWindows(root = join(folderWith(), 'Zoë at work')): string {
  for (const name of [...COPIED, 'package.json', 'tsconfig.json', 'LICENSE'])
    fs.cpSync(join(REPOSITORY, name), join(root, name), { recursive: true });
  buildSync({
    absWorkingDir: root,
    entryPoints: ['graders/**/*.ts', 'graders/**/*.tsx', ...testSources(root)],
    outdir: 'compiled',
    outbase: '.',
    format: 'cjs',
    platform: 'node',
    logLevel: 'error',
  });
  fs.writeFileSync(join(root, 'graders/authoring/init/types.json'), JSON.stringify(typeFiles()));
  fs.copyFileSync(join(__dirname, 'register.js'), join(root, 'scripts', 'register.js'));

  const packages = join(root, 'node_modules');
  replaceEsbuild(root);
  for (const name of fs.readdirSync(join(REPOSITORY, 'node_modules'))) {
    if (!fs.existsSync(join(packages, name)))
      fs.symlinkSync(join(REPOSITORY, 'node_modules', name), join(packages, name));
  }
  return root;
}

/** esbuild.exe does not load, so its WebAssembly build stands in, as in a pack. */
export function replaceEsbuild(root: string) {
  fs.rmSync(join(root, 'node_modules', 'esbuild'), { recursive: true, force: true });
  writeTree(join(root, 'node_modules'), portablePackages([], REPOSITORY));
}

/** Wine's cmd ends early in the .cmd files that npm writes, so each is cut down to the line that starts Node. */
export function simplifyShims(folder: string) {
  for (const name of fs.readdirSync(folder).filter((one) => one.endsWith('.cmd'))) {
    const [, script] = /"%dp0%\\([^"]+)"\s+%\*/.exec(fs.readFileSync(join(folder, name), 'utf8'))!;
    fs.writeFileSync(join(folder, name), `@node "%~dp0${script}" %*\r\n`);
  }
}

function testSources(root: string): string[] {
  const folders = fs
    .readdirSync(join(root, 'test'))
    .filter((name) => !/^(data|formats)$/.test(name));
  return folders.map((name) => `test/${name}/*.ts`);
}

/** Runs test files in such a copy, and requires that some pass and that none fails or is skipped. */
export async function expectToPass(root: string, args: string[], env?: WineOptions['env']) {
  const mocha = [
    'node.exe node_modules/mocha/bin/mocha.js --no-config --timeout 3000000 --exit',
    '--require ./scripts/register.js --require ./test/support/hooks.ts',
    '--forbid-pending --fail-zero --reporter json-stream',
  ].flatMap((line) => line.split(' '));
  const { status, stdout, stderr } = await wine([...mocha, ...args], { cwd: root, env });
  const failures = (stdout.match(/^\["fail".*/gm) ?? [])
    .map((line) => JSON.parse(line)[1])
    .map(({ fullTitle, err }) => `${fullTitle}: ${err}\n`);
  if (status !== 0) throw new Error(failures.join('') + stderr);
  expect(stdout).to.include('["end"');
}
