import type { SuiteContext } from '../suite-context';
import type { Scorer } from './scorer';
import { ending, outputOf } from './trial';

/** One part, which passes on status 0. */
export function byStatus({ testCase }: SuiteContext): Scorer {
  return {
    plan: async () => [{ name: testCase.name }],
    shortfall: ({ fault, status }) => (fault || status !== 0 ? 'failed' : undefined),
    judge: async (trial) => () => {
      if (trial.fault) return trial.fault;
      if (trial.status === 0) return { status: 'passed' };
      const message = `The command ${ending(trial)}.\n${outputOf(trial)}`.trim();
      return { status: trial.signal ? 'exited' : 'failed', message };
    },
  };
}
