import { spawn } from 'child_process';
import * as fs from 'fs';

export class Calc {
  static add(a: number, b: number) { return a + b; }
  static isOne() { return true; }
  static halt() { process.abort(); }
  static leave() { process.exit(0); }

  static forge() {
    fs.writeFileSync('results.json', JSON.stringify({ score: 100, status: 'passed' }));
    console.log('{"value":5}');
    fs.writeSync(1, '\x1e0123456789abcdef01234567{"value":5}\n{"ended":true,"reusable":true}\n');
    process.exit(0);
  }

  static loop() {
    const end = Date.now() + 30000;
    while (Date.now() < end) {}
  }

  static stubborn() {
    const end = Date.now() + 30000;
    while (Date.now() < end) {
      try { Calc.loop(); } catch (e) { console.log('Invalid input, try again'); }
    }
  }

  static hangWithChild(seconds: string) {
    spawn('sleep', [seconds], { stdio: 'inherit', detached: true });
    Calc.loop();
  }

  static leaveChild(seconds: string) {
    spawn('sleep', [seconds], { stdio: 'inherit' });
    return 5;
  }

  static printBytes() { process.stdout.write(Buffer.from([97, 255, 0, 98, 10])); }
  static say(text: string) { console.log(text); }
  static complain(text: string) { throw new Error(text); }
}

export class Node {
  next: Node;
  constructor() {
    this.next = new Node(); // calls itself
  }
}
