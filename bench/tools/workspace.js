const { spawn } = require('node:child_process');
const { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { dirname, join } = require('node:path');
const { PYTHON } = require('./places');

function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

function writeClass(folder, submissions) {
  for (const { id, files } of submissions) writeFiles(join(folder, id), files);
  return folder;
}

/** A temporary folder, and the clean environment in which both sides run. */
class Workspace {
  #root = realpathSync(mkdtempSync(join(tmpdir(), 'katabook-bench-')));
  #running = new Set();
  env = {
    PATH: '/usr/bin:/bin',
    LANG: 'C.UTF-8',
    HOME: this.newFolder(),
    KATABOOK_CACHE: this.newFolder(),
    KATABOOK_PYTHON: PYTHON,
  };

  newFolder() {
    return mkdtempSync(join(this.#root, 'in-'));
  }

  writeClass(submissions) {
    return writeClass(this.newFolder(), submissions);
  }

  /** `ended` gives its status and output. `says` waits for a text, and takes the output so far. */
  start(command, args, { cwd = this.#root, env } = {}) {
    const child = spawn(command, args, { cwd, env: { ...this.env, ...env } });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'])
      child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
    this.#running.add(child);
    const ended = new Promise((resolve, reject) => {
      child.on('close', (status) => resolve({ status, ...output }));
      child.on('error', ({ code }) => reject(new Error(`${command} did not start (${code}).`)));
    }).finally(() => this.#running.delete(child));

    const says = (text) =>
      new Promise((resolve, reject) => {
        const look = () => {
          if (!(output.stdout + output.stderr).includes(text)) return;
          for (const stream of [child.stdout, child.stderr]) stream.off('data', look);
          resolve(output.stdout + output.stderr);
          Object.assign(output, { stdout: '', stderr: '' });
        };
        for (const stream of [child.stdout, child.stderr]) stream.on('data', look);
        ended.then(({ stdout, stderr }) => {
          reject(new Error(`${command} ended early:\n${stdout}${stderr}`));
        }, reject);
        look();
      });
    return { child, ended, says };
  }

  run(command, args, options) {
    const { child, ended } = this.start(command, args, options);
    child.stdin.end();
    return ended;
  }

  close() {
    for (const child of this.#running) child.kill();
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 3 });
  }
}

module.exports = { Workspace, writeClass, writeFiles };
