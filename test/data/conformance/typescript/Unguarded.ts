import * as fs from 'node:fs';

function announce(value: number) {
  console.log('loading');
  return value;
}

const FACTOR = announce(3);

export function triple(value: number) { return value * FACTOR; }

const typed = fs.readFileSync(0, 'utf8');
console.log(triple(Number(typed))); // demonstrates here
process.exit(0);
