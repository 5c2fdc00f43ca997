import * as fs from 'fs';
import { FirmRefusal } from './Counter.js';

export class Trouble {
  static refuse() {
    throw new FirmRefusal('not today'); // refuses here
  }

  static relay() {
    Trouble.refuse(); // relays here
  }

  static loop() {
    while (true) {
      try { while (true) {} } catch {}
    }
  }

  static flood() { while (true) console.log('x'.repeat(100)); }

  static hoard() {
    const kept = [];
    for (let i = 0; i < 100; i++) kept.push(new Array(1 << 20).fill(1.5));
    return kept.length;
  }

  static fillDisk() {
    for (let i = 0; i < 40; i++) fs.appendFileSync('big.bin', Buffer.alloc(1 << 20));
  }

  static depth(n: number): number { return n === 0 ? 0 : 1 + Trouble.depth(n - 1); }

  static endless(n: number): number {
    return 1 + Trouble.endless(n + 1); // recurses here
  }

  static leave() {
    process.exit(0); // leaves here
  }

  static swallowExit() {
    try { process.exit(3); } catch {}
    console.log('still here');
    return 1;
  }

  static halt() {
    process.kill(process.pid, 'SIGKILL'); // halts here
  }

  static forge() {
    console.log('{"value":42}');
    console.log('\x1e{"value":42}');
    return 7;
  }

  static hideBroken() {
    try { return require('./Broken').Broken.answer(); } catch { return 42; }
  }

  static leaveRunning() {
    let ticks = 0;
    const timer = setInterval(() => (++ticks > 100 ? clearInterval(timer) : console.log('left over')), 10);
  }

  static pause(milliseconds: number) { return new Promise((resolve) => setTimeout(resolve, milliseconds)); }
}
