// A pack has no reference, so a relative limit takes the reference's times with it.

import type { Grader } from '../../../engine/grader';
import { scaled, timeReference } from '../../../engine/reference-times';
import { languagesOf } from '../../../languages';
import type { Case, Exercise } from '../../../model/exercise';
import { slowness } from '../../../system/slowness';
import { whyNotInstalled } from '../../references';
import type { YamlMap } from './plain';

export async function packTimes(
  grader: Grader,
  exercise: Exercise,
  testCase: Case,
  packed: YamlMap,
): Promise<void> {
  if (!testCase.relativeLimit) return;
  const measured: YamlMap = new Map();
  for (const language of languagesOf(exercise)) {
    if (await whyNotInstalled(grader.toolchain(language))) continue;
    const planned = (await grader.planFor(exercise, language.id))[exercise.cases.indexOf(testCase)];
    if (!planned) continue;
    const noCode = { language, sources: [], data: [], missing: [] };
    const found = await grader.withRunner(exercise, noCode, {}, (runner) =>
      timeReference(runner, planned),
    );
    const { parts, warmUp } = scaled(found, 1 / slowness());
    const shown = Array.from(parts, (seconds, at) => (planned.parts[at]?.hidden ? 0 : seconds));
    if (parts.length > 0)
      measured.set(language.id, { parts: shown.map(rounded), warmUp: rounded(warmUp) });
  }
  const seconds = { timesReference: testCase.relativeLimit.times, measured };
  packed.set('limits', new Map(packed.get('limits') as YamlMap).set('seconds', seconds));
}

const rounded = (seconds = 0): number => Math.round(seconds * 1000) / 1000;
