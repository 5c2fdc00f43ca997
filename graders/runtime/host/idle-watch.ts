import type { LiveAgent } from './agent-keeper';
import type { Breach } from '../protocol/link';
import { Budget } from './budget';

const INTERVAL_MS = 1000;
/** A runtime's housekeeping takes far less of an interval than this, and would add up over hours. */
const BUSY_SECONDS = 0.1;

/** Holds what the code left running to its limits, while nothing is asked of it. Gives a way to stop. */
export function watchIdle(
  { agent, limits, allowance }: LiveAgent,
  onBreach: (breach: Breach) => void,
): () => void {
  const budget = new Budget(limits, 'final');
  let cpuSeconds = Infinity;
  let stopped = false;
  const timer = setInterval(async () => {
    const usage = await agent.guest.usage().catch(() => undefined);
    if (!usage || stopped) return;
    if (usage.cpuSeconds - cpuSeconds > BUSY_SECONDS) budget.record(usage, 0);
    else budget.startFrom(usage);
    cpuSeconds = usage.cpuSeconds;
    const breach = budget.breach(allowance, true);
    if (breach) onBreach(breach);
  }, INTERVAL_MS).unref();
  return () => {
    stopped = true;
    clearInterval(timer);
  };
}
