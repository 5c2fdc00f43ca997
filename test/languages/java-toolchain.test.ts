import { expect } from 'chai';
import fc from 'fast-check';
import { chmodSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { readExercise } from '../../graders/course/exercise';
import { java } from '../../graders/languages/java';
import { compilerCommand } from '../../graders/languages/java/commands';
import { CompilerProcess } from '../../graders/languages/java/build/compiler-process';
import { findJdk } from '../../graders/languages/java/jdk';
import { ownClasses } from '../../graders/languages/java/own-classes';
import { applyEdits, replace } from '../../graders/languages/java/build/source/edits';
import { LINE_BREAK } from '../../graders/languages/java/build/source/tokens';
import { readUnit } from '../../graders/languages/java/build/source/unit-reader';
import { GraderFault, RuntimeMissing } from '../../graders/model/errors';
import { openSandbox } from '../../graders/sandbox';
import type { Guest, Sandbox, Usage } from '../../graders/sandbox/sandbox';
import { withEnvironment } from '../faults/support';
import { folderWith } from '../support/files';
import { courseWith, sharedGrader, submissionOf } from '../support/grade';
import { needs } from '../support/needs';
import { newestJdk } from './java-newest-jdk';

const SETUP = { files: ['A.java'], optional: [], starter: [], support: [], libraries: [] };

function request(text: string) {
  return { sources: [{ path: 'A.java', text }] };
}

async function failureOf(work: Promise<unknown>) {
  return work.then(
    () => expect.fail('It did not fail.'),
    (error) => error,
  );
}

async function withJava<T>(choice: string, work: () => Promise<T>) {
  const before = process.env.KATABOOK_JAVA;
  process.env.KATABOOK_JAVA = choice;
  try {
    return await work();
  } finally {
    if (before === undefined) delete process.env.KATABOOK_JAVA;
    else process.env.KATABOOK_JAVA = before;
  }
}

describe('Finding a JDK', () => {
  needs('java');
  function fakeHome(version: string) {
    const home = folderWith({ release: `JAVA_VERSION="${version}"`, 'bin/java': '' });
    chmodSync(join(home, 'bin/java'), 0o755);
    return home;
  }

  it('takes an executable, a home or a shim', async () => {
    const jdk = await findJdk();
    const shim = join(folderWith({ java: `#!/bin/sh\nexec "${jdk.executable}" "$@"\n` }), 'java');
    chmodSync(shim, 0o755);
    for (const choice of [jdk.executable, dirname(dirname(jdk.executable)), shim]) {
      expect(await withJava(choice, findJdk)).to.deep.equal(jdk);
    }
  });

  it("takes another installed JDK where the usual one is older than the exercise's release", async () => {
    const sdkman = folderWith({ 'candidates/java/.keep': '' });
    const home = dirname(dirname(realpathSync(newestJdk())));
    symlinkSync(home, join(sdkman, 'candidates/java/25-tem'));
    const course = courseWith({
      exercise: 'languages: { java: { files: [A.java], release: 21 } }',
      cases: '- { name: First, call: A.first, rows: [{ args: [], returns: 7 }] }',
    });
    const work = {
      'A.java': 'class A { static int first() { return java.util.List.of(7).getFirst(); } }',
    };
    const result = await withEnvironment({ SDKMAN_DIR: sdkman, KATABOOK_JAVA: '' }, async () =>
      sharedGrader().grade(await readExercise(course, 'sample'), submissionOf(work)),
    );
    expect(result.score, result.reason ?? '').to.equal(1);
    expect(result.provenance.runtime).to.match(/^Java (2[1-9]|[3-9]\d)/);
  }).timeout(300_000);

  it('says why a choice will not do, and how to install one', async () => {
    const reasons = {
      [fakeHome('1.8.0')]: 'too old',
      [fakeHome('21')]: 'no compiler',
      absent: 'no JDK',
    };
    for (const [choice, reason] of Object.entries(reasons)) {
      const error = await failureOf(withJava(choice, findJdk));
      expect(error).to.be.instanceOf(RuntimeMissing);
      expect(error.message).to.include(reason).and.include('Install a JDK');
    }
  });

  it('refuses a release that it cannot compile for, and a library that is no jar', async () => {
    const toolchain = await java.open(await openSandbox());
    const libraries = [{ path: 'bad.jar', bytes: Buffer.from('text') }];
    expect(await failureOf(toolchain.build([], { ...SETUP, release: 999 }))).to.be.instanceOf(
      RuntimeMissing,
    );
    expect((await failureOf(toolchain.build([], { ...SETUP, release: 5 }))).message).to.include(
      '8 or later',
    );
    expect((await failureOf(toolchain.build([], { ...SETUP, libraries }))).message).to.include(
      'bad.jar',
    );
    await toolchain.close();
  });
});

describe('The warm Java compiler', () => {
  needs('java');
  let compiler: CompilerProcess;
  let guests: Guest[];

  async function open(onStart: (guest: Guest) => void = () => {}) {
    const [real, jdk] = await Promise.all([openSandbox(), findJdk()]);
    guests = [];
    const watched: Sandbox = {
      name: real.name,
      async start(command, limits) {
        const guest = await real.start(command, limits);
        guests.push(guest);
        onStart(guest);
        return guest;
      },
    };
    const command = compilerCommand(jdk, (await ownClasses(jdk)).folder, []);
    compiler = new CompilerProcess(watched, command);
  }

  afterEach(() => compiler.close());

  it('is started once for many builds, and again after it is killed', async () => {
    await open();
    const results = await Promise.all(
      ['A', 'B'].map((name) => compiler.compile(request(`class ${name} {}`))),
    );
    expect(results.map((result) => 'classes' in result && result.classes[0]!.name)).to.deep.equal([
      'A',
      'B',
    ]);
    expect(guests).to.have.length(1);
    await guests[0]!.close();
    expect(await compiler.compile(request('class A {}'))).to.have.property('classes');
    expect(guests).to.have.length(2);
  });

  it('is a fault of ours, never a compile error, when it keeps dying', async () => {
    await open((guest) => void guest.close());
    expect(await failureOf(compiler.compile(request('class A {}')))).to.be.instanceOf(GraderFault);
  });

  it('goes on after code that crashes it', async () => {
    await open();
    const deep = request(`class A { int x = ${'('.repeat(1_000_000)}1${')'.repeat(1_000_000)}; }`);
    const [error, next] = await Promise.all([
      failureOf(compiler.compile(deep)),
      compiler.compile(request('class A {}')),
    ]);
    expect(error.message).to.include('crashed on this code');
    expect(next).to.have.property('classes');
  });

  it('goes on after code that takes too long', async () => {
    await open((guest) => {
      if (guests.length > 1) return;
      // The first compiler never hears of its work, and seems to be busy.
      let cpuSeconds = 0;
      guest.stdin = new PassThrough();
      guest.usage = async () => ({ cpuSeconds: (cpuSeconds += 100) }) as Usage;
    });
    const compile = () => compiler.compile(request('class A {}'));
    const [error, next] = await Promise.all([failureOf(compile()), compile()]);
    expect(error.message).to.include('time limit');
    expect(next).to.have.property('classes');
  });
});

describe('Reading Java source', () => {
  needs('java');
  const pieces =
    'class A enum record public static int x ( ) { } ; = , < > @ . " \' /* */ // new import package """';
  const source = fc
    .array(fc.constantFrom(...pieces.split(' '), '\n', '\r\n', '\r', '\n    '), {
      maxLength: 60,
      size: 'max',
    })
    .map((parts) => parts.join(' '));

  it('takes any text, and replacing what it finds keeps every line', () => {
    const lines = (text: string) => text.split(LINE_BREAK).length;
    fc.assert(
      fc.property(source, fc.boolean(), (text, trustsLayout) => {
        const { types, unparsed, imports, braceErrors } = readUnit(text, trustsLayout);
        const parts = [...types.flatMap(({ members }) => members), ...unparsed, ...imports];
        const edits = [
          ...parts.map(({ tokens }) => replace(tokens, '')),
          ...braceErrors.flatMap((braceError) => braceError.edits),
        ];
        expect(lines(applyEdits(text, edits).text)).to.equal(lines(text));
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});
