import * as fs from 'node:fs';
import * as readline from 'node:readline';
import { createInterface } from 'node:readline/promises';

async function main(way: string) {
  if (way === 'separate') {
    for (let i = 0; i < 3; i++) {
      const buffer = Buffer.alloc(1024);
      console.log(`got ${buffer.toString('utf8', 0, fs.readSync(0, buffer)).trim()}`);
    }
  } else if (way === 'closed') {
    for (let i = 0; i < 3; i++) {
      const reader = createInterface({ input: process.stdin, output: process.stdout });
      console.log(`got ${await reader.question('')}`);
      reader.close();
    }
  } else if (way === 'descriptor') {
    process.stdout.write(fs.readFileSync(0));
  } else if (way === 'device') {
    process.stdout.write(fs.readFileSync('/dev/stdin'));
  } else {
    let total = 0;
    readline
      .createInterface({ input: process.stdin })
      .on('line', (line) => (total += Number(line)))
      .on('close', () => console.log(total));
  }
}

main(process.argv[2]);
