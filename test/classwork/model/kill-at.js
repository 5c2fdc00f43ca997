// Preloaded, this sends its process SIGKILL just before its KILL_AT-th change to a file in the working folder.
// Counting changes, where a timer would mostly hit the start-up, lets a seed repeat the moment.

const fs = require('node:fs');
const { resolve } = require('node:path');

let left = Number(process.env.KILL_AT);
for (const name of ['writeFile', 'rename', 'link', 'copyFile', 'rm', 'unlink', 'rmdir']) {
  for (const [owner, key] of [
    [fs.promises, name],
    [fs, `${name}Sync`],
  ]) {
    const change = owner[key];
    owner[key] = (path, ...rest) => {
      if (resolve(String(path)).startsWith(process.cwd()) && --left === 0)
        process.kill(process.pid, 'SIGKILL');
      return change(path, ...rest);
    };
  }
}
