import type { VNode } from 'preact';
import type { ScoreRow } from '../score-sheet';

const SIGNS = { good: '✓', mixed: '◐', bad: '✗', neutral: '' };

/** A shape for each tone, so that none is told by colour alone. */
export function signOf(tone: ScoreRow['tone']): string {
  return SIGNS[tone];
}

/** It goes beside words that say the same. */
export function Sign({ tone }: { tone: ScoreRow['tone'] }): VNode {
  return (
    <span class={`tone ${tone}`} aria-hidden="true">
      {signOf(tone)}
    </span>
  );
}
