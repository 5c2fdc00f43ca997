import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { expect } from 'chai';
import { preProcessFile } from 'typescript';
import { filesUnder } from '../../graders/system/files';
import { REPOSITORY } from '../support/files';

const read = (...path: string[]) => readFileSync(join(REPOSITORY, ...path), 'utf8');

/** Dependencies that no source file imports. */
const USED_OTHERWISE = [
  // The exported types name it.
  '@types/chai',
  // A portable engine carries it in place of esbuild.
  'esbuild-wasm',
  // Compiled JSX imports it.
  'preact',
];
/** A checkout makes the types for `init` with it. A build holds them ready made. */
const ONLY_FROM_SOURCE = 'typescript';

describe('the dependencies', () => {
  it('are the packages that the engine uses, and no others', () => {
    const imported = filesUnder(join(REPOSITORY, 'graders'))
      .filter((path) => /\.tsx?$/.test(path))
      .map((path) => read('graders', path).replace(/^import type [^;]*;/gm, ''))
      .flatMap((code) => preProcessFile(code, true, true).importedFiles)
      .map(({ fileName }) => /^(@[^/]+\/)?[^/]+/.exec(fileName)[0])
      .filter((name) => !name.startsWith('.') && !isBuiltin(name) && name !== ONLY_FROM_SOURCE);
    const listed = Object.keys(JSON.parse(read('package.json')).dependencies);
    expect(listed.sort()).to.deep.equal([...new Set([...imported, ...USED_OTHERWISE])].sort());
  });

  it("do not include Node's cpSync, which fails on Windows where a path has an accent", () => {
    const users = ['graders', 'scripts', 'vscode']
      .flatMap((folder) => filesUnder(join(REPOSITORY, folder)).map((path) => join(folder, path)))
      .filter((path) => /\.[jt]sx?$/.test(path) && read(path).includes('cpSync('));
    expect(users).to.deep.equal([]);
  });

  it("bring no native code but esbuild's program and the optional addon that the queue turns off", () => {
    const { packages } = JSON.parse(read('package-lock.json'));
    const native = Object.entries<Record<string, unknown>>(packages)
      .filter(([, { dev, hasInstallScript, cpu }]) => !dev && (hasInstallScript || cpu))
      .map(([path]) => /node_modules\/@?([^/]+)/.exec(path)[1]);
    expect([...new Set(native)]).to.have.members(['esbuild', 'msgpackr-extract']);
    expect(packages['node_modules/msgpackr-extract'].optional).to.equal(true);
  });
});
