import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { call, type Dialect, type Snippet, type Subject } from './harness';

/** What `tsc --noCheck` does. */
function compile(folder: string) {
  const config = join(folder, 'tsconfig.json');
  const written = existsSync(config) ? ts.readConfigFile(config, ts.sys.readFile).config : {};
  const defaults = { target: 'es2020', module: 'commonjs', esModuleInterop: true };
  const { options } = ts.convertCompilerOptionsFromJson(
    { ...defaults, ...written.compilerOptions },
    folder,
  );
  for (const name of readdirSync(folder, { recursive: true })) {
    if (!name.endsWith('.ts')) continue;
    const path = join(folder, name);
    writeFileSync(path.replace(/ts$/, 'js'), ts.transpile(readFileSync(path, 'utf8'), options));
  }
}

const each = (owner: string, ...names: string[]) =>
  names.map((name) => ({ calls: [call(owner, name, 1), call(owner, name, 2)] }));

const subjects: Subject[] = [
  {
    name: 'objects that register themselves at the top level',
    files: {
      'Units.ts': `
        export class Unit {
          static table = new Map<string, number>();
          constructor(name: string, metres: number) { Unit.table.set(name, metres); }
        }
        new Unit('m', 1);
        const km = new Unit('km', 1000);
        for (const [name, metres] of [['cm', 0.01]] as const) new Unit(name, metres);
        export const all = (n: number) => [...Unit.table].join(';') + n;`,
      'Shop.js': `
        require('./plugins');
        exports.names = (n) => require('./registry').join() + n;`,
      'plugins.js': "require('./registry').push('a', 'b');",
      'registry.js': 'module.exports = [];',
    },
    parts: [...each('Units', 'all'), ...each('Shop', 'names', 'names')],
  },
  {
    name: 'state in the standard library',
    files: {
      'Leaks.js': `
        const util = require('util'), events = require('events'), fs = require('fs');
        exports.proto = (n) => String((Array.prototype.total = ([].total ?? 0) + n));
        exports.implicit = (n) => String((count = (typeof count === 'undefined' ? 0 : count) + n));
        exports.inspect = (n) => util.inspect([[[[[n]]]]]) + util.inspect.defaultOptions.depth++;
        exports.listeners = (n) => String((events.defaultMaxListeners += n));
        exports.env = (n) => (process.env.SEEN = (process.env.SEEN ?? '') + n);
        exports.folder = (n) => { fs.mkdirSync('d' + n); process.chdir('d' + n); return fs.readdirSync('..').join(); };
        exports.clean = () => [[].total, typeof count, events.defaultMaxListeners, process.env.SEEN].join();`,
    },
    parts: each(
      'Leaks',
      'proto',
      'proto',
      'implicit',
      'inspect',
      'listeners',
      'env',
      'folder',
      'clean',
    ),
  },
  {
    name: 'the last match of a regular expression',
    files: {
      'Match.js':
        "exports.f = (n) => { /(1)/.test(n); return RegExp.$1 === '1' ? 'one' : 'other'; };",
    },
    parts: [1, 2].map((n) => ({ calls: [call('Match', 'f', n)] })),
  },
  {
    name: 'its own source, data and JSON',
    files: {
      'Own.js': `
        const fs = require('fs'), path = require('path');
        exports.source = (n) => fs.readFileSync(__filename, 'utf8').split('\\n')[n];
        exports.words = (n) => fs.readFileSync(path.join(__dirname, 'data/words.txt'), 'utf8').split(' ')[n];
        exports.append = (n) => { fs.appendFileSync('data/words.txt', n + ''); return fs.readFileSync('data/words.txt', 'utf8'); };
        exports.json = (n) => String((require('./data/counts').seen += n));
        exports.written = (n) => { fs.writeFileSync(\`made\${n}.js\`, \`module.exports = \${n} + require('./data/counts.json').seen;\`); return String(require(\`./made\${n}\`)); };
        exports.listing = () => fs.readdirSync('.').join();
        exports.places = () => [path.basename(module.filename), __dirname === process.cwd(), module.loaded,
          require.cache[__filename] === module, require.resolve('./Own') === __filename, require.main === module].join();`,
      'data/words.txt': 'a an the',
      'data/counts.json': '{ "seen": 10 }',
    },
    parts: each('Own', 'source', 'append', 'words', 'json', 'json', 'written', 'listing', 'places'),
  },
  {
    name: 'CommonJS as Node has it',
    files: {
      'main.js': `
        console.log(require.main === module, module.id, module.parent, this === exports);
        console.log(process.argv[1] === __filename, process.argv.slice(2));
        for (const _ of [1, 2]) try { require('./thrower'); } catch (error) { console.log(error.message); }
        console.log(require('./a').done, module.children.map((child) => require('path').basename(child.filename)));
        delete require.cache[require.resolve('./a')];
        require.cache[require.resolve('./b')].exports = { mock: true };
        require(__dirname + '/a');
        process.nextTick(() => console.log('tick'));
        Promise.resolve().then(() => console.log(Promise.resolve('promise')));`,
      'a.js':
        "exports.early = 1;\nconsole.log('a sees', require('./b'), require.main === module.parent);\nexports.done = true;",
      'b.js': "exports.saw = { ...require('./a') };",
      'thrower.js': "console.log('trying');\nthrow new Error('no');",
      'crash.js': "console.log('before');\nrequire('./thrower');",
    },
    parts: [{ run: 'main.js', args: ['x'] }, { run: 'crash.js' }],
  },
  {
    name: 'ES modules by package.json',
    files: {
      'package.json': '{ "type": "module", "imports": { "#first": "./first.js" } }',
      'main.js': `
        import '#first';
        import { late } from './late.js';
        import './ping.js';
        import sizes from './sizes.json' with { type: 'json' };
        import { readFileSync } from 'node:fs';
        console.log(late, sizes, typeof require, typeof __dirname, this);
        console.log(readFileSync(new URL('./sizes.json', import.meta.url), 'utf8'));
        console.log(import.meta.filename === process.argv[1], import.meta.resolve('./main.js') === import.meta.url);
        await import('./first.js?again');
        console.log((await import(new URL('./late.js', import.meta.url))).late);`,
      'first.js': 'try { undeclared = 1; } catch (error) { console.log(error.name); }',
      'late.js': "export const late = await Promise.resolve(2);\nconsole.log('late');",
      'ping.js':
        "import './late.js';\nimport { pong } from './pong.js';\nconsole.log('ping');\nexport const ping = () => pong;",
      'pong.js':
        "import { ping } from './ping.js';\nconsole.log('pong');\nexport const pong = () => ping;",
      'sizes.json': '[1, 2]',
    },
    parts: [{ run: 'main.js' }, { run: 'first.js' }],
  },
  {
    name: 'settings of tsconfig.json',
    files: {
      'tsconfig.json': `{
        // As tsc --init writes it.
        "compilerOptions": { "target": "ES2022", "experimentalDecorators": true, "strict": true, },
      }`,
      'Calc.ts': `
        const seen: unknown[] = [];
        function doubled(_: object, key: string, descriptor: PropertyDescriptor) {
          const inner = descriptor.value;
          descriptor.value = (n: number) => key + 2 * inner(n);
        }
        const note = (...args: unknown[]) => void seen.push(args.slice(1));
        class Base { constructor() { Object.assign(this, { size: 1 }); } }
        @note class Box extends Base { size?: number; @doubled of(@note n: number) { return n; } }
        export const method = (n: number) => new Box().of(n) + seen.join();
        export const field = () => String(new Box().size);`,
      'loose.ts': 'console.log((function () { return this; })() === undefined);',
    },
    parts: [...each('Calc', 'method', 'field'), { run: 'loose.ts' }],
  },
  {
    name: 'child processes and worker threads',
    files: {
      'forks.js': `
        const { fork } = require('child_process');
        if (process.send) process.on('message', (n) => { console.log('child', require.main === module); process.send(n * n); });
        else { const child = fork(__filename); child.on('message', (n) => { console.log(n); child.disconnect(); }).send(7); }`,
      'threads.ts': `
        import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
        import { square } from './square';
        if (isMainThread) {
          new Worker(__filename, { workerData: 3 }).on('message', (n: number) => {
            console.log(n);
            new Worker('require("worker_threads").parentPort.postMessage("eval")', { eval: true }).on('message', console.log);
          });
        } else parentPort!.postMessage(square(workerData));`,
      'square.ts': 'export const square = (n: number) => n * n;',
      'built.ts': `
        import { fork } from 'child_process';
        fork(__dirname + '/job.js', ['4']).on('exit', (code) => console.log('exit', code));`,
      'job.ts':
        "import { square } from './square';\nconsole.log(square(Number(process.argv[2])));\nprocess.exitCode = 3;",
      'spawns.js': `
        const { execFileSync, spawn } = require('child_process');
        console.log(execFileSync('node', ['upper.js'], { input: 'given', encoding: 'utf8' }));
        if (process.argv[2]) execFileSync(process.execPath, ['upper.js'], { stdio: 'inherit' });
        else spawn(process.execPath, ['upper.js'], { stdio: 'inherit' });`,
      'upper.js': "console.log(require('fs').readFileSync(0, 'utf8').toUpperCase());",
    },
    parts: [
      { run: 'forks.js' },
      { run: 'threads.ts' },
      { run: 'built.ts' },
      { run: 'spawns.js', stdin: 'typed\n' },
      { run: 'spawns.js', args: ['sync'], stdin: 'typed\n' },
    ],
  },
  {
    name: 'scripts under drivers',
    files: {
      'quiz.js': `
        const secret = 1 + Math.floor(Math.random() * 9);
        console.log(Number(require('fs').readFileSync(0, 'utf8')) === secret ? 'right' : 'wrong');`,
      'asks.mjs': `
        import { createInterface } from 'node:readline/promises';
        const lines = createInterface({ input: process.stdin });
        console.log('Hello,', await lines.question(''));
        process.exit(4);`,
    },
    drivers: {
      'rigged.js': "Math.random = () => 0.7;\nrequire('./quiz');",
      'greets.mjs': "console.log('start');\nawait import('./asks.mjs');\nconsole.log('never');",
    },
    parts: [
      { run: 'rigged.js', stdin: '7\n' },
      { run: 'rigged.js', stdin: '6\n' },
      { run: 'greets.mjs', stdin: 'Jo\n' },
    ],
  },
  {
    name: 'chance',
    files: { 'Dice.js': 'exports.roll = (n) => [Math.random(), crypto.randomUUID(), n].join();' },
    parts: each('Dice', 'roll', 'roll', 'roll'),
    isArbitrary: true,
  },
];

const snippets: Snippet[] = [
  { top: 'const seenNTH = [];', body: 'seenNTH.push(n); return seenNTH.join();' },
  {
    top: 'class ItemNTH { static count = 0; id = ++ItemNTH.count; }\nnew ItemNTH();',
    body: 'return String(new ItemNTH().id + n);',
  },
  { body: 'globalThis.sum = (globalThis.sum ?? 0) + n; return String(sum);' },
  { body: "String.prototype.tag = (''.tag ?? '') + n; return 'a'.tag;" },
  { body: 'Math.abs.calls = (Math.abs.calls ?? 0) + 1; return String(Math.abs.calls);' },
  { body: 'const before = Date.now() < 10; if (n > 4) Date.now = () => n; return String(before);' },
  { body: "process.env.TRAIL = (process.env.TRAIL ?? '') + n; return process.env.TRAIL;" },
  { body: "process.on('step', () => {}); return String(process.listenerCount('step'));" },
  { body: "const os = require('os'); os.seen = (os.seen ?? 0) + n; return String(os.seen);" },
  { body: "performance.mark('m'); return String(performance.getEntriesByName('m').length);" },
  { body: 'return String((console.seen = (console.seen ?? 0) + n));' },
  {
    top: "const fsNTH = require('fs');",
    body: "fsNTH.appendFileSync('log.txt', String(n)); return fsNTH.readFileSync('log.txt', 'utf8');",
  },
  { body: "return String((require('./counts.json').seen += n));" },
  { body: "return require('fs').readFileSync(__filename, 'utf8').slice(n, n + 9);" },
  {
    top: 'let ticksNTH = 0;',
    body: 'return new Promise((ok) => setTimeout(() => ok(String((ticksNTH += n))), 1));',
  },
];

export const dialect: Dialect = {
  language: 'typescript',
  build: compile,
  programCommand: (file) => [process.execPath, file.replace(/\.ts$/, '.js')],
  callsCommand(calls) {
    const lines = calls.map(
      ({ owner, name, args }) =>
        `console.log(await require('./${owner}').${name}(${args.join(', ')}));`,
    );
    return [process.execPath, '-e', `(async () => { ${lines.join('\n')} })();`];
  },
  assemble: (chosen) => ({
    'Subject.js': chosen
      .map(({ top, body }, index) => `${top}\nexports.step${index} = (n) => {\n${body}\n};\n`)
      .join('\n'),
    'counts.json': '{ "seen": 0 }',
  }),
  subjects,
  snippets,
};
