// A checks file is bundled with what it imports, and students get an excerpt of that.

import { posix } from 'node:path';
import { withoutSubmission } from '../../../cases/checks/no-submission';
import { type ChecksSpec, loadChecks } from '../../../cases/checks/suite';
import { type KnownTest, UntracedTest } from '../../../analysis/excerpt';
import { groupBy } from '../../../system/group-by';
import { excerpt } from './excerpts';
import { sharedCompiler } from '../../../system/esbuild';
import { realPath } from '../../../system/real-path';
import { bundleChecks } from '../sources';
import type { PackContents } from './contents';
import type { WrittenCase } from './rubric';

const SECRET_IMPORT = /"withheld:([^"]*)"/g;
const TEXTS = /"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|`([^`$]*)`/g;

const specOf = ({ testCase }: WrittenCase): ChecksSpec => testCase.spec as ChecksSpec;

/** Packs the visible checks files, and returns their code. */
export async function packChecks(contents: PackContents): Promise<string[]> {
  const all = contents.rubric.cases.filter(({ testCase }) => testCase.kind === 'checks');
  const packed: string[] = [];
  for (const cases of groupBy(all, (written) => realPath(specOf(written).path)))
    packed.push(...(await packFile(contents, cases)));
  return packed;
}

async function packFile(contents: PackContents, cases: WrittenCase[]): Promise<string[]> {
  const { rubric, course } = contents;
  const visible = cases.filter(({ testCase }) => !testCase.hidden);
  const [first] = visible;
  if (!first) return [];
  const spec = specOf(first);
  const place = first.field.get('checks');
  if (!contents.admits(spec.path, place)) return [];
  refuseSharedTests(cases);

  const isShown = ([block]: string[]): boolean =>
    visible.some((each) => [undefined, block].includes(specOf(each).describe));
  const tests = titlesIn(spec).map((path): KnownTest => ({
    name: path.join(' '),
    path,
    hidden: !isShown(path),
  }));
  const bundle = await bundleChecks(spec.path, (imported) => {
    const secret = rubric.hiddenOwnerOf(imported) ? course.show(imported) : undefined;
    const name = contents.privateName(imported) ?? secret;
    return name && `withheld:${name}`;
  });
  const isPartial = bundle.code.search(SECRET_IMPORT) >= 0;
  // Assume that hidden checks use every declaration, so that only what visible ones name is kept.
  const [{ text } = { text: '' }] = await excerpt(
    [{ path: `${spec.shownAs}.js`, text: bundle.code, tests, isEntry: true, isPartial }],
    { visible: () => false, hidden: () => true },
  );

  const needed = [...text.matchAll(SECRET_IMPORT)];
  if (isPartial && needed.length === 0) await refuseHiddenTests({ ...spec, code: text }, tests);
  for (const [, name] of needed) {
    place.problem(
      `The visible tests of ${spec.shownAs} need ${name}, which students must not have. Move what they need to a file of its own, or hide this case.`,
    );
  }
  for (const written of visible) contents.write(contents.placeOf(specOf(written).path), text);
  for (const { path } of spec.dataFiles.filter(isNamedIn(text))) {
    const source = course.path('fixtures', contents.id, path);
    // Skip a hidden case's file. If a check does read it, the pack's trial run fails and says so.
    if (!rubric.hiddenOwnerOf(source) && !contents.privateName(source)) contents.copy(source);
  }
  return [text];
}

/**
 * Loads the excerpt to prove that no hidden test is left in it. The syntax alone cannot show that
 * when a withheld import may have defined the test.
 */
async function refuseHiddenTests(kept: ChecksSpec, tests: KnownTest[]): Promise<void> {
  const { transform } = require('esbuild') as typeof import('esbuild');
  const { code } = await sharedCompiler.run(() => transform(kept.code, { format: 'cjs' }));
  let names: string[];
  try {
    names = titlesIn({ ...kept, code }).map((path) => path.join(' '));
  } catch {
    // The pack's trial run reports why the excerpt does not load.
    return;
  }
  const left = tests.find(({ name, hidden }) => hidden && names.includes(name));
  if (left) throw new UntracedTest(1, left, kept.shownAs);
}

/** The path of each test in the whole file. */
function titlesIn(spec: ChecksSpec): string[][] {
  const { tests } = loadChecks({ ...spec, describe: undefined }, withoutSubmission());
  return tests.map((test) => test.titlePath());
}

function refuseSharedTests(cases: WrittenCase[]): void {
  for (const shown of cases.filter(({ testCase }) => !testCase.hidden)) {
    const { describe, shownAs } = specOf(shown);
    const twin = cases.find(
      (other) =>
        other.testCase.hidden && (describe === undefined || specOf(other).describe === describe),
    );
    if (!twin) continue;
    shown.field
      .get('checks')
      .problem(
        `This visible case runs tests of ${shownAs} that belong to the hidden case "${twin.testCase.name}". Give each case its own "describe".`,
      );
  }
}

function isNamedIn(code: string): (file: { path: string }) => boolean {
  const texts = [...code.matchAll(TEXTS)].map(([, ...kinds]) => kinds.find(Boolean) ?? '');
  const named = new Set(texts.map((text) => posix.normalize(text).replace(/^\//, '')));
  return ({ path }) => named.has(path);
}
