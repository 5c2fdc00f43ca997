import type { VNode } from 'preact';
import type { ScoreRow } from '../score-sheet';

/** A shape for each tone, so that none is told by colour alone. */
export const SIGNS = { good: '✓', mixed: '◐', bad: '✗', neutral: '' };

/** It goes beside words that say the same. */
export function Sign({ tone }: { tone: ScoreRow['tone'] }): VNode {
  return (
    <span class={`tone ${tone}`} aria-hidden="true">
      {SIGNS[tone]}
    </span>
  );
}
