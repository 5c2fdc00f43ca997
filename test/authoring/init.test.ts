import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import Ajv from 'ajv';
import { expect } from 'chai';
import { parse } from 'yaml';
import { jsonSchemas } from '../../graders/authoring/schemas';
import { listExercises } from '../../graders/course/course';
import { katabook } from '../support/cli';
import { folderWith, REPOSITORY, writeFiles } from '../support/files';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

describe('init', () => {
  it('makes a course that verifies, and leaves alone the files that it finds', async () => {
    const mine = { 'tsconfig.json': '{ /* mine */ }', '.katabook/notes.txt': 'mine' };
    const cwd = folderWith(mine);
    const { status, stdout } = await katabook(['init'], { cwd });
    expect(status).to.equal(0);
    expect(stdout).to.include('left as they are: tsconfig.json');
    for (const [path, text] of Object.entries(mine)) expect(read(cwd, path)).to.equal(text);
    expect(await katabook(['verify', '--strict'], { cwd })).to.include({ status: 0 });
  });

  it('renews the schemas and types that another version left', async () => {
    const cwd = folderWith();
    await katabook(['init'], { cwd });
    const paths = ['.katabook/cases.schema.json', '.katabook/types/katabook/checks.d.ts'];
    const current = paths.map((path) => read(cwd, path));
    writeFiles(cwd, Object.fromEntries(paths.map((path) => [path, 'older'])));
    expect(await katabook(['init'], { cwd })).to.include({ status: 0 });
    expect(paths.map((path) => read(cwd, path))).to.deep.equal(current);
  });

  it('copies the sample class with the examples', async () => {
    const cwd = folderWith();
    await katabook(['init', '--examples'], { cwd });
    const zip = 'examples/chess-class/submissions.zip';
    expect(readFileSync(join(cwd, zip))).to.deep.equal(readFileSync(join(REPOSITORY, zip)));
  });

  it('says what is in the way', async () => {
    const { status, stderr } = await katabook(['init'], { cwd: folderWith({ fixtures: '' }) });
    expect(status).to.equal(2);
    expect(stderr).to.match(/fixtures cannot be written: a file is in the way/);
  });

  it("gives tsc the types of the examples' checks, with no node_modules", async () => {
    const cwd = folderWith();
    await katabook(['init', '--examples'], { cwd });
    writeFiles(cwd, {
      'fixtures/chess/slips.checks.ts': `
        import assert from 'node:assert';
        import { expect } from 'chai';
        import { fc, property, start } from 'katabook/checks';
        it('has three slips', () => {
          assert.ok(start('Game').wating);
          expect(1).to.eqal(1);
          property(fc.nat(), (count) => console.log(count.length));
        });`,
    });
    const tsc = require.resolve('typescript/bin/tsc');
    const { stdout } = spawnSync(process.execPath, [tsc], { cwd, encoding: 'utf8' });
    const errors = stdout
      .match(/^\S.*/gm)
      ?.map((line) => /Property '(\w+)'/.exec(line)?.[1] ?? line);
    expect(errors).to.deep.equal(['wating', 'eqal', 'length']);
    expect(existsSync(join(cwd, 'node_modules'))).to.equal(false);
  });
});

describe('the JSON Schemas', () => {
  const schemas = jsonSchemas();
  const fits = (name: string) => {
    const validate = new Ajv().compile(schemas[`${name}.schema.json`]);
    return (yaml: string) => validate(parse(yaml));
  };
  const [isExercise, isCases] = [fits('exercise'), fits('cases')];

  it('are in schemas/ as they are made now (else run scripts/write-schemas.js)', () => {
    for (const [name, schema] of Object.entries(schemas))
      expect(JSON.parse(read(REPOSITORY, 'schemas', name)), name).to.deep.equal(schema);
  });

  it('describe every key', () => {
    const keys = Object.values(schemas).flatMap(({ definitions }) => Object.entries(definitions));
    expect(keys.length).to.be.above(60);
    expect(keys.filter(([, { description }]) => !description).map(([key]) => key)).to.deep.equal(
      [],
    );
  });

  it('accept the bundled assignments', () => {
    for (const id of listExercises(REPOSITORY)) {
      expect(isExercise(read(REPOSITORY, 'exercises', id, 'exercise.yaml')), id).to.equal(true);
      expect(isCases(read(REPOSITORY, 'fixtures', id, 'cases.yaml')), id).to.equal(true);
    }
  });

  it('refuse what Katabook refuses', () => {
    expect(isCases('[{ name: a, run: A, stdout: 007 }]')).to.equal(true);
    for (const keys of ['stdot: b', 'stdout: [b]', 'points: -1', 'rows: []', 'manual: true'])
      expect(isCases(`[{ name: a, run: A, ${keys} }]`), keys).to.equal(false);
    expect(isExercise('languages: { java: { file: [A.java] } }')).to.equal(false);
  });

  it('are found from a new exercise, by a path that holds when the course moves', async () => {
    const [cwd, moved] = [folderWith(), folderWith()];
    await katabook(['init'], { cwd });
    await katabook(['new', 'sum', '--language', 'typescript'], { cwd });
    cpSync(cwd, moved, { recursive: true });
    for (const file of ['exercises/sum/exercise.yaml', 'fixtures/sum/cases.yaml']) {
      const text = read(moved, file);
      const [, path] = /^# yaml-language-server: \$schema=(\..*)/.exec(text);
      const schema = JSON.parse(read(resolve(dirname(join(moved, file)), path)));
      expect(new Ajv().validate(schema, parse(text)), file).to.equal(true);
    }
  });
});
