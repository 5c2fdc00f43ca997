// Decides which answer, if any, to record from the references' runs.

import type { ReferenceRun } from './observe';
import { NotRecordable, type ReferenceOutput, type Slot } from './slot';
import { describePlace } from '../../model/cells';

const SHOWN_LENGTH = 100;
const SHOWN_BEFORE_DIFFERENCE = 30;

/** The slots that share one place. */
export type SlotGroup = [Slot, ...Slot[]];

export function outputOf(slot: Slot, { language, parts, seed }: ReferenceRun): ReferenceOutput {
  const peers = parts.get(slot.caseName) ?? [];
  const part = peers[slot.part];
  if (part?.observed) return { ...part.observed, language, peers };
  const [place] = part?.trace ?? [];
  throw new NotRecordable(
    `The ${language} reference gave no answer${seed === 'other' ? ' with another seed' : ''}` +
      `${place ? `, at ${describePlace(place)}` : ''}. ${part?.message ?? ''}`,
  );
}

/** Whether every reference matches the answer that is already written. */
export function isUpToDate(group: SlotGroup, first: ReferenceRun[]): boolean {
  return group.every((slot) => slot.current !== undefined && isMet(slot, slot.current, first));
}

function isMet(slot: Slot, answer: unknown, runs: ReferenceRun[]): boolean {
  return runs.every((run) => slot.meets(answer, outputOf(slot, run)));
}

/** The answer that every run of every reference matches. Throws NotRecordable if there is none. */
export function agreedAnswer(
  group: SlotGroup,
  first: ReferenceRun[],
  again: ReferenceRun[],
): unknown {
  const [slot] = group;
  const seen = first.map((run) => outputOf(slot, run));
  const refusals: NotRecordable[] = [];
  // Under a tolerance, one language's answer may cover the others' when theirs do not cover it.
  for (const lead of seen) {
    try {
      const answer = slot.propose([lead, ...seen.filter((other) => other !== lead)]);
      if (group.every((each) => isMet(each, answer, [...first, ...again]))) return answer;
    } catch (error) {
      if (!(error instanceof NotRecordable)) throw error;
      refusals.push(error);
    }
  }
  throw refusals[0] ?? explain(group, first, again);
}

function explain(group: SlotGroup, first: ReferenceRun[], again: ReferenceRun[]): NotRecordable {
  for (const slot of group) {
    const seen = first.map((run) => outputOf(slot, run));
    for (const one of seen) {
      const answer = slot.propose([one]);
      const run = again.find(
        (each) => each.language === one.language && !slot.meets(answer, outputOf(slot, each)),
      );
      if (!run) continue;
      const when = run.seed === 'own' ? 'between two runs' : 'with another seed';
      return contrast(
        `The ${one.language} reference's answer differs ${when}, so right code could fail it.`,
        [
          ['first', slot.show(one)],
          ['then', slot.show(outputOf(slot, run))],
        ],
        'Take out what varies, or judge it with "compare: { pattern: true }" or a checks file.',
      );
    }
    const answer = slot.propose(seen as [ReferenceOutput]);
    if (seen.some((each) => !slot.meets(answer, each)))
      return contrast(
        'The references disagree.',
        seen.map((each) => [each.language, slot.show(each)]),
        'Mend one, loosen "compare", or take one at its word with --language.',
      );
  }
  return contrast(
    'Cases share this answer, and the reference gives them different ones.',
    group.map((slot) => [slot.caseName, slot.show(outputOf(slot, first[0] as ReferenceRun))]),
    'Give each its own.',
  );
}

/** Lists the differing answers. Long ones are shown from just before the first difference. */
function contrast(what: string, answers: [string, string][], advice: string): NotRecordable {
  const texts = answers.map(([, text]) => text);
  const [one = ''] = texts;
  let shared = 0;
  while (shared < one.length && texts.every((text) => text[shared] === one[shared])) shared++;
  const isLong = texts.some(({ length }) => length > SHOWN_LENGTH);
  const from = isLong ? Math.max(0, shared - SHOWN_BEFORE_DIFFERENCE) : 0;
  const width = Math.max(...answers.map(([name]) => name.length)) + 1;
  const lines = answers.map(([name, text]) => {
    const rest = text.length > from + SHOWN_LENGTH ? '…' : '';
    return `  ${`${name}:`.padEnd(width)} ${from > 0 ? '…' : ''}${text.slice(from, from + SHOWN_LENGTH)}${rest}`;
  });
  return new NotRecordable([what, ...lines, advice].join('\n'));
}
