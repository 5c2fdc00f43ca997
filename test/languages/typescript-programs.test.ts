import { expect } from 'chai';
import { agents } from './typescript-support';

describe('TypeScript programs', () => {
  const load = agents();
  const imports = `import fs from 'fs'; import readline from 'readline';
    import { createInterface } from 'node:readline/promises'; import { stdin, stdout } from 'node:process';
    import { setTimeout as sleep } from 'timers/promises';\n`;
  const program = (text) => load({ 'Main.ts': imports + text });

  // Each prints every line that it reads in angle brackets, until the end of input.
  const echoes = {
    'line events':
      "readline.createInterface({ input: stdin }).on('line', (l) => console.log(`<${l}>`));",
    'question callbacks': `const rl = readline.createInterface(stdin);
      const ask = () => rl.question('', (l) => { console.log(\`<\${l}>\`); ask(); });
      ask();`,
    'questions with pauses between them': `const rl = createInterface({ input: stdin });
      (async () => { for (;;) { console.log(\`<\${await rl.question('')}>\`); await sleep(12); } })();`,
    'an interface for each question': `(async () => { for (;;) {
      const rl = createInterface({ input: stdin }); const l = await rl.question(''); rl.close();
      console.log(\`<\${l}>\`); } })();`,
    'for await over lines':
      'for await (const l of createInterface({ input: stdin })) console.log(`<${l}>`);',
    'for await over stdin':
      'for await (const c of process.stdin) console.log(`<${String(c).trim()}>`);',
    'data events': "stdin.setEncoding('utf8').on('data', (c) => stdout.write(`<${c.trim()}>\\n`));",
    'a file stream':
      "fs.createReadStream('/dev/stdin', 'utf8').on('data', (c) => console.log(`<${c.trim()}>`));",
    'a live interval': `const timer = setInterval(() => {}, 1);
      createInterface({ input: stdin }).on('line', (l) => console.log(\`<\${l}>\`)).on('close', () => clearInterval(timer));`,
    'an endless chain of timers': `const tick = () => setTimeout(tick, 2); tick();
      createInterface({ input: stdin }).on('line', (l) => console.log(\`<\${l}>\`)).on('close', () => process.exit());`,
    readSync: `const fd = fs.openSync('/dev/stdin', 'r'); const b = Buffer.alloc(99);
      for (let n; (n = fs.readSync(fd, b, 0, 99, null)); ) fs.writeSync(1, \`<\${b.toString('utf8', 0, n - 1)}>\\n\`);
      fs.closeSync(fd);`,
  };
  for (const [way, text] of Object.entries(echoes)) {
    it(`reads a line at a time through ${way}`, async () => {
      const student = await program(text);
      expect(await student.run('Main')).to.eql({ waiting: true });
      expect(await student.type('é1\n')).to.eql({ waiting: true });
      expect(student.stdout).to.equal('<é1>\n');
      expect(await student.fresh()).to.eql({ ended: true, reusable: !/live|endless/.test(way) });
      expect(await student.run('Main', 'a\nb\n')).to.include({ exited: 0 });
      expect(student.stdout).to.equal('<a>\n<b>\n');
    });
  }

  for (const read of [
    "fs.readFileSync(0, 'utf8')",
    "fs.readFileSync('/dev/stdin').toString()",
    "await fs.promises.readFile('/dev/stdin', { encoding: 'utf8' })",
    'await new Promise((ok) => fs.readFile(stdin.fd, (_, bytes) => ok(String(bytes))))',
  ]) {
    it(`reads all input with ${read}`, async () => {
      const student = await program(`fs.writeFileSync('/dev/stdout', (${read}).toUpperCase());`);
      expect(await student.run('Main')).to.eql({ waiting: true });
      expect(await student.type('a\nb', true)).to.eql({ exited: 0 });
      expect(student.stdout).to.equal('A\nB');
    });
  }

  it('keeps the order of 100,000 lines in and out', async () => {
    const student = await program(echoes['for await over lines']);
    const lines = Array.from({ length: 100_000 }, (_, index) => index);
    expect(await student.run('Main', lines.map((line) => `${line}\n`).join(''))).to.eql({
      exited: 0,
    });
    expect(student.stdout === lines.map((line) => `<${line}>\n`).join('')).to.equal(true);
  });

  it('takes a last line with no line break as an answer', async () => {
    const student = await program(echoes['question callbacks']);
    await student.run('Main', 'a\nb');
    expect(student.stdout).to.equal('<a>\n<b>\n');
  });

  it('gives the arguments, and sends standard error in order', async () => {
    const student = await program("console.error(process.argv.slice(2).join('+'));");
    expect(await student.run('Main', '', ['a', 'b c'])).to.eql({ exited: 0 });
    expect([student.stdout, student.stderr]).to.eql(['', 'a+b c\n']);
  });

  it("lets a program's helper read the input on import", async () => {
    const student = await load({
      'Main.ts': "import { words } from './input';\nconsole.log(words.length);",
      'input.ts':
        "import fs from 'fs';\nexport const words = fs.readFileSync(0, 'utf8').split(' ');",
    });
    await student.run('Main', 'a b c');
    expect(student.stdout).to.equal('3\n');
  });

  const endings = {
    "setTimeout(() => console.log('done'), 5); process.exitCode = 4;": 4,
    "process.on('exit', () => console.log('done')); process.exit(3);": 3,
    "process.once('beforeExit', () => setTimeout(console.log, 1, 'done'));": 0,
    "console.log('done'); try { process.exit(2); } catch { console.log('after'); }": 2,
    "console.log('done'); process.abort();": 134,
    "console.log('done'); process.kill(process.pid, 'SIGKILL');": 137,
    "process.on('SIGINT', () => console.log('done')); process.kill(process.pid, 'SIGINT');": 0,
    "process.on('uncaughtException', () => console.log('done')); setTimeout(() => { throw 1; });": 0,
    "process.on('uncaughtException', () => console.log('done')); throw 1;": 0,
    "console.log('done'); await createInterface({ input: stdin }).question('');": 13,
  };
  for (const [text, code] of Object.entries(endings)) {
    it(`exits with ${code} after ${text}`, async () => {
      const student = await program(text);
      expect(await student.run('Main', '')).to.include({ exited: code });
      expect(student.stdout).to.equal('done\n');
      const leavesListener = text.includes('process.on(');
      expect(await student.fresh()).to.eql({ ended: true, reusable: !leavesListener });
    });
  }

  for (const text of [
    "throw new RangeError('no');",
    "await sleep(1); throw new RangeError('no');",
    "setTimeout(() => { throw new RangeError('no'); }, 1);",
    "Promise.reject(new RangeError('no'));",
  ]) {
    it(`gives the exception and its line for ${text}`, async () => {
      const student = await program(text);
      const { exited, thrown } = await student.run('Main', '');
      expect([exited, thrown.types, thrown.message]).to.eql([1, ['RangeError', 'Error'], 'no']);
      expect(student.places(thrown)).to.eql(['Main.ts:4']);
    });
  }

  it('ends a loop that swallows every exit, and asks not to be reused', async () => {
    const student = await program(
      "for (let i = 0; i < 1e5; i++) try { process.exit(0); } finally { console.log('x'); continue; }",
    );
    expect(await student.run('Main', '')).to.include({ exited: 0 });
    expect(await student.ask({ op: 'end' })).to.eql({ ended: true, reusable: false });
    expect(student.stdout).to.equal('');
  });

  it('tells a program from a file of definitions', async () => {
    const files = {
      'guarded.js': 'function go() {}\nif (require.main === module) go();',
      'launcher.ts': "import './guarded';",
      'built.js': 'class Game {}\nconst game = new Game();',
      'broken.ts': 'const = 1;',
      'Types.ts':
        "export * from './guarded';\nexport namespace N { export const a = Math.abs(1); }",
      'Common.js': 'function A() {}\nA.all = new Map();\nif (module) module.exports = A;',
    };
    const student = await load(files);
    const programs = [];
    for (const name of Object.keys(files)) {
      if ((await student.ask({ op: 'has', what: 'program', name })).value) programs.push(name);
    }
    expect(programs).to.eql(['guarded.js', 'launcher.ts', 'built.js', 'broken.ts']);
  });

  it('names the programs that there are', async () => {
    const student = await load({ 'mind-game.js': '' });
    expect(await student.run('MindGame')).to.eql({ exited: 0 });
    await student.fresh();
    expect((await student.run('Game')).fault).to.deep.include({
      status: 'not-found',
      found: ['mind-game'],
    });
  });
});
