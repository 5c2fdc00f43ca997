import { readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

export class Tally {
  private count = 0;

  add(n: number) {
    if (n < 0) throw new RangeError('negative');
    return (this.count += n);
  }

  total() { return this.count; }

  static mean(a: number, b: number) { return (a + b) / 2; }

  static order(numbers: number[]) { numbers.sort((a, b) => a - b); }
}

if (require.main === module) {
  console.log('Numbers?');
  const lines = createInterface({ input: process.stdin });
  lines.once('line', (line) => {
    lines.close();
    const tally = new Tally();
    for (const word of line.split(' ')) tally.add(Number(word));
    console.log(`Sum: ${tally.total()}`);
    if (process.argv[2]) writeFileSync(process.argv[2], readFileSync('label.txt', 'utf8') + tally.total());
  });
}
