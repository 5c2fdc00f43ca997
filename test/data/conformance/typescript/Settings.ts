export class Settings {
  static describe() { return `${process.env.MOOD ?? globalThis.mood ?? 'calm'} ${(1.5).toFixed(1)}`; }

  static disturb() {
    process.env.MOOD = globalThis.mood = 'wild';
    Number.prototype.toFixed = () => '1,5';
  }

  static replaceOutput() { console.log = () => {}; process.stdout.write = () => true; }
  static closeOutput() { process.stdout.end(); }
  static replaceInput() { process.stdin.destroy(); }
}
