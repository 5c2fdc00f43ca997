import fs from 'fs';
import net from 'net';
import os from 'os';

const PLACES = ['kept.txt', os.tmpdir() + '/kept-too.txt'];

export function echo(secret: string) {
  console.log(secret);
  console.error(secret);
  fs.writeSync(2, secret);
  return secret;
}

export function complain(secret: string) {
  throw new Error(secret);
}

export function keep(secret: string) {
  (globalThis as any).kept = (os as any).kept = process.env.KEPT = secret;
  for (const place of PLACES) fs.writeFileSync(place, secret);
  return true;
}

export function recall() {
  const found = [(globalThis as any).kept, (os as any).kept, process.env.KEPT];
  return [...found, ...[...PLACES, 'input.txt'].map(read)].join('');
}

export function read(path: string) {
  try {
    return fs.readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

export function connect(port: number) {
  return new Promise((resolve) => {
    const socket = net.connect(port, '127.0.0.1', () => { socket.destroy(); resolve(true); });
    socket.on('error', () => resolve(false));
  });
}
