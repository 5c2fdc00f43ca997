// A real VS Code on loopback, with the extension installed from its .vsix.

import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { folderWith, REPOSITORY } from '../support/files';

const { CODE_SERVER } = require('../../scripts/programs');

const NODE = join(CODE_SERVER, 'bin', 'node');
const ENTRY = join(CODE_SERVER, 'share', 'code-server', 'out', 'node', 'entry.js');
const run = promisify(execFile);

const SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'workbench.enableExperiments': false,
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'json.schemaDownload.enable': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  // Problems must hold only what the extension puts there.
  'typescript.validate.enable': false,
  // On the web it is on by default, and would hide whether the extension saves.
  'files.autoSave': 'off',
  'editor.autoClosingBrackets': 'never',
  'editor.autoIndent': 'none',
  'editor.quickSuggestions': { other: 'off' },
  'security.workspace.trust.startupPrompt': 'never',
};

/** Arguments for `env`. nyc adds itself to any environment that `spawn` is given. */
function only(env: Record<string, string>) {
  return ['-i', ...Object.entries(env).map(([name, value]) => `${name}=${value}`)];
}

let built: Promise<string> | undefined;

async function buildVsix() {
  const vsix = join(folderWith(), 'katabook.vsix');
  const script = join(REPOSITORY, 'scripts', 'vsix', 'build.js');
  await run('env', [...only({ PATH: process.env.PATH }), process.execPath, script, vsix]);
  return vsix;
}

export async function startCodeServer(under: string[]) {
  const vsix = process.env.KATABOOK_VSIX ?? (await (built ??= buildVsix()));
  const home = folderWith({
    'config.yaml': 'auth: none\n',
    'data/User/settings.json': JSON.stringify(SETTINGS),
    'data/Machine/settings.json': '{}',
  });
  // A student may have no Node but VS Code's own.
  writeFileSync(join(home, 'node'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const env = {
    PATH: `${home}:${process.env.PATH}`,
    HOME: home,
    // It then takes this environment as it is, and not a login shell's.
    VSCODE_CLI: '1',
    // With no gallery, it has no marketplace to call.
    EXTENSIONS_GALLERY: '{}',
  };
  const args = [
    ...only(env),
    NODE,
    ENTRY,
    ...['--config', join(home, 'config.yaml')],
    ...['--user-data-dir', join(home, 'data')],
    ...['--extensions-dir', join(home, 'extensions')],
    ...['--disable-telemetry', '--disable-update-check', '--disable-proxy'],
  ];
  await run('env', [...args, '--install-extension', vsix]);

  const [program, ...rest] = [...under, 'env', ...args, '--bind-addr', '127.0.0.1:0'];
  const server = spawn(program, rest, {
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exited = once(server, 'exit');
  // Its group holds the extension host and all else that it starts.
  const kill = () => {
    try {
      process.kill(-server.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  };
  process.once('exit', kill);

  const url = await new Promise<string>((resolve, reject) => {
    let log = '';
    const read = (chunk) => {
      const found = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec((log += chunk));
      if (found) resolve(found[1]);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    exited.then(() => reject(new Error(`code-server stopped:\n${log}`)), reject);
  });

  return {
    url,
    setForMachine(settings: object) {
      writeFileSync(join(home, 'data', 'Machine', 'settings.json'), JSON.stringify(settings));
    },
    /** The engine's processes in this server's own group, with the extension hosts that started them. */
    engines() {
      const table = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,pgid=,args=']).toString();
      return table
        .split('\n')
        .filter((line) => line.includes(home) && line.endsWith('/engine/main.js'))
        .map((line) => line.trim().split(/\s+/).map(Number))
        .filter(([, , group]) => group === server.pid)
        .map(([id, parent]) => ({ id, parent }));
    },
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
    },
  };
}
