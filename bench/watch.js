// The time from saving a file to seeing its table in watch mode, beside javac with JUnit in the same run.
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const { appendFileSync, cpSync, existsSync, mkdtempSync, readdirSync, rmSync } = require('node:fs');
const { cpus, loadavg, tmpdir } = require('node:os');
const { delimiter, join } = require('node:path');

const ROOT = join(__dirname, '..');
const WARM_UP_SAVES = 5;
const SAVES = 15;
const BASELINE_RUNS = 7;
const PAUSE_MS = 500;
const EDITS = {
  java: ['Club.java', '//'],
  typescript: ['Club.ts', '//'],
  python: ['club.py', '#'],
};
const JUNIT = [
  'junit-jupiter-api',
  'junit-jupiter-engine',
  'junit-platform-commons',
  'junit-platform-console',
  'junit-platform-engine',
  'junit-platform-launcher',
  'junit-platform-reporting',
  'opentest4j',
  'opentest4j-reporting-events',
  'opentest4j-reporting-schema',
  'apiguardian-api',
  'picocli',
].map((name) => `/usr/share/java/${name}.jar`);

const median = (times) => times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)];

async function withReference(language, measure) {
  const work = mkdtempSync(join(tmpdir(), 'katabook-bench-'));
  cpSync(join(ROOT, 'solutions', 'solitaire', language), work, { recursive: true });
  try {
    return await measure(work);
  } finally {
    rmSync(work, { recursive: true });
  }
}

async function saveToTable(work, [file, comment]) {
  const args = [join(ROOT, 'dist/cli/main.js'), 'check', 'solitaire', work, '--watch'];
  const child = spawn(process.execPath, args, { cwd: ROOT, stdio: ['pipe', 'pipe', 'inherit'] });
  const output = child.stdout[Symbol.asyncIterator]();
  const nextTable = async () => {
    let screen = '';
    while (!screen.includes('Waiting for you to save')) {
      const { done, value } = await output.next();
      if (done) throw new Error('Watch mode ended.');
      screen += value;
    }
    if (!screen.includes('100 / 100')) throw new Error(`The reference lost marks:\n${screen}`);
  };

  try {
    await nextTable();
    const times = [];
    for (let save = 0; save < WARM_UP_SAVES + SAVES; save++) {
      // Nobody saves again the instant that a table appears.
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      const start = performance.now();
      appendFileSync(join(work, file), `${comment} save ${save}\n`);
      await nextTable();
      times.push(performance.now() - start);
    }
    return median(times.slice(WARM_UP_SAVES));
  } finally {
    child.stdin.end('q');
    if (child.exitCode === null) await once(child, 'exit');
  }
}

function javacWithJUnit(work) {
  const sources = [
    ...readdirSync(work).map((name) => join(work, name)),
    join(__dirname, 'SolitaireTest.java'),
  ];
  const classes = join(work, 'classes');
  const classPath = [classes, ...JUNIT].join(delimiter);
  const times = Array.from({ length: BASELINE_RUNS }, () => {
    const start = performance.now();
    execFileSync('javac', ['-cp', classPath, '-d', classes, ...sources]);
    execFileSync('java', [
      '-cp',
      classPath,
      'org.junit.platform.console.ConsoleLauncher',
      '--fail-if-no-tests',
      '-c',
      'SolitaireTest',
    ]);
    return performance.now() - start;
  });
  return median(times);
}

async function main() {
  if (!JUNIT.every(existsSync))
    throw new Error('The baseline needs JUnit 5: sudo apt-get install junit5');
  console.log(
    `${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}, Node ${process.versions.node}`,
  );
  const baseline = await withReference('java', javacWithJUnit);
  console.log(`javac with JUnit: ${baseline.toFixed(0)} ms`);
  for (const [language, edit] of Object.entries(EDITS)) {
    const time = await withReference(language, (work) => saveToTable(work, edit));
    console.log(
      `watch, ${language}: ${time.toFixed(0)} ms, ${(baseline / time).toFixed(1)} times as fast`,
    );
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
