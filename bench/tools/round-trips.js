// The least that a request can cost: a line of JSON to another process and back, with nothing else.
// With `relayed` it starts in a worker that blocks, and passes through the main thread.
const { spawn } = require('node:child_process');
const { readSync, writeSync } = require('node:fs');
const { isMainThread, Worker, workerData } = require('node:worker_threads');
const { fromBuild } = require('./places');

const { openLink, serveLink } = fromBuild('runtime/protocol/link');
const [way, count] = process.argv.slice(2);
const requestFor = (n) => ({ op: 'call', target: { class: 'Box' }, name: 'same', args: [n] });

function echo() {
  const bytes = Buffer.alloc(4096);
  for (let size; (size = readSync(0, bytes));) {
    const { args } = JSON.parse(bytes.toString('latin1', 0, size));
    writeSync(1, JSON.stringify({ value: args[0] }));
  }
}

async function lead() {
  const child = spawn(process.execPath, [__filename, 'echo']);
  let answer;
  child.stdout.on('data', (reply) => answer(JSON.parse(reply)));
  const ask = (request) => {
    child.stdin.write(JSON.stringify(request));
    return new Promise((resolve) => (answer = resolve));
  };
  if (way === 'relayed') {
    const end = serveLink(ask);
    const options = { workerData: end, transferList: [end.port], argv: [way, count] };
    await new Promise((resolve) => new Worker(__filename, options).on('exit', resolve));
  } else for (let n = 0; n < count; n++) await ask(requestFor(n));
  child.stdin.end();
}

if (!isMainThread) {
  const ask = openLink(workerData);
  for (let n = 0; n < count; n++) ask(requestFor(n));
} else if (way === 'echo') echo();
else void lead();
