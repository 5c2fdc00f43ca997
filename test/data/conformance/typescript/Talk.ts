import * as fs from 'fs';

export class Talk {
  static say(text: string) { console.log(text); return 1; }
  static sayPart(text: string) { process.stdout.write(text); }
  static complain(text: string) { console.error(text); }
  static sayRaw(text: string) { fs.writeSync(1, `${text}\n`); }
  static sayOddBytes() { process.stdout.write(Buffer.from([97, 0xff, 0, 98, 10])); }
  static readOrEnd() { return fs.readFileSync(0, 'utf8').trim() || 'the end'; }
}
