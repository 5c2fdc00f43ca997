import { RuntimeMissing } from '../../../../model/errors';
import type { LanguageSetup } from '../../../../model/exercise';
import type { SourceFile } from '../../../../model/submission';
import { allTypes, isMethod } from '../source/structure';
import { readUnit } from '../source/unit-reader';
import type { Bundle } from './bundle';
import { COMPONENTS, NEEDS, type Need } from './components';
import { hidesAssertions, withoutShadows } from './shadows';
import { switchOnSkipped } from './skipped';

export { makeBundle, type Bundle } from './bundle';
export { versionOfJUnit } from './find';

/** What the agent needs to run suites: see Suites.java. */
export interface SuitePlan {
  /** The parts of JUnit that the sources use, so that the agent warms up only those. */
  uses: string[];
  /** Methods as `Outer.Inner method`, in the order of the source, which reflection does not keep. */
  order: string[];
  /** The paths of the suite's files. */
  files: string[];
  hidesAssertions: boolean;
}

export function prepareSuites(
  sources: SourceFile[],
  setup: LanguageSetup,
  bundle: Bundle,
): { sources: SourceFile[]; plan: SuitePlan } {
  // A suite may get all of its tests from a base class under `support/`.
  const units = sources
    .filter(({ origin, suite }) => suite || origin === 'course')
    .map((source) => ({ ...readUnit(source.text), source }));
  const needs = units.flatMap(({ tokens, source }) => {
    const code = tokens.map(({ kind, text }) => (kind === 'literal' ? '""' : text)).join(' ');
    const own = NEEDS.filter(({ sign }) => sign.test(code.replaceAll(' . ', '.')));
    const absent = own.find(({ className }) => !(className in bundle.classes));
    if (absent && source.suite) throw missing(absent, source, bundle);
    return absent ? [] : own;
  });
  const mocks = units.some(({ source }) => source.text.includes('org.mockito'));
  const order = units
    .flatMap(({ types }) => allTypes(types))
    .flatMap(({ path, members }) => members.filter(isMethod).map(({ name }) => `${path} ${name}`));
  return {
    sources: withoutShadows(switchOnSkipped(sources), setup, bundle),
    plan: {
      uses: [...new Set(needs.map(({ id }) => id)), ...(mocks ? ['mockito'] : [])],
      order,
      files: sources.filter(({ suite }) => suite).map(({ path }) => path),
      hidesAssertions: hidesAssertions(sources),
    },
  };
}

function missing({ className }: Need, { shownAs }: SourceFile, { advice }: Bundle): RuntimeMissing {
  const { name } = COMPONENTS.find(({ owns }) => owns.test(className.replaceAll('.', '/')))!;
  return new RuntimeMissing(
    `${shownAs} needs ${name} (${className}), which was not found. ${advice}`,
  );
}
