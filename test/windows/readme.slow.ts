// What the README tells a user to type, typed into cmd in a fresh clone. Each test builds on the last.

import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { cloneInto } from '../install/support';
import { folderWith, writeFiles } from '../support/files';
import { needs } from '../support/needs';
import { expectChessGradebook } from './support';
import { ENVIRONMENT, onDrive, replaceEsbuild, simplifyShims, wine, withWine } from './wine';

const LANGUAGES = ['java', 'typescript', 'python'];

describe('The README in cmd, under Wine', function () {
  this.timeout(3_600_000);
  needs('wine');
  withWine();

  const home = join(folderWith(), 'Zoë at work');
  const [clone, global, course] = ['clone', 'npm', 'my-course'].map((name) => join(home, name));
  const env = {
    npm_config_prefix: onDrive(global),
    WINEPATH: `${ENVIRONMENT.WINEPATH};${onDrive(global)}`,
  };

  async function type(cwd: string, line: string, status = 0) {
    const run = await wine(['cmd', '/c', ...line.split(' ')], { cwd, env });
    expect(run.status, `${line}\n${run.stdout}${run.stderr}`).to.equal(status);
    return run.stdout + run.stderr;
  }

  before(async () => {
    cloneInto(clone);
    await type(clone, 'npm run prestart');
    replaceEsbuild(clone);
    simplifyShims(join(clone, 'node_modules', '.bin'));
  });

  it('verifies an assignment with npm start', async () => {
    expect(await type(clone, 'npm start -- chess --language typescript')).to.include('100');
  });

  it('runs tests with npm test', async () => {
    expect(await type(clone, 'npm test -- --fgrep quick')).to.match(/\b4 passing/);
  });

  it('installs the command, which refuses a class until it is told --no-sandbox', async () => {
    await type(clone, 'npm pack');
    // esbuild's install script tries its program, which does not load under Wine.
    await type(clone, 'npm install --global katabook-0.1.0.tgz --ignore-scripts');
    replaceEsbuild(join(global, 'node_modules', 'katabook'));
    simplifyShims(global);
    expect(await type(home, 'katabook doctor')).to.include('wsl --install');
    await type(home, 'katabook init my-course --examples');
    await type(course, 'katabook start chess --language java');
    await type(course, 'katabook check chess solutions/chess/java');
    const grade =
      'katabook grade chess examples/chess-class/submissions.zip --gradebook examples/chess-class/export.csv --out results';
    expect(await type(course, grade, 2)).to.include('wsl --install');
    await type(course, `${grade} --no-sandbox`);
    expectChessGradebook(join(course, 'results'));
  });

  it('makes a pack whose engine checks each language', async () => {
    await type(course, 'katabook pack chess --for student --engine --out chess.zip');
    const pack = join(home, 'pack');
    writeFiles(pack, unzipSync(readFileSync(join(course, 'chess.zip'))));
    for (const id of LANGUAGES) {
      await type(pack, `node katabook start chess ${id} --language ${id}`);
      await type(pack, `node katabook check chess ${id}`, 1);
      cpSync(join(course, 'solutions', 'chess', id), join(pack, id), { recursive: true });
      await type(pack, `node katabook check chess ${id}`);
    }
  });
});
