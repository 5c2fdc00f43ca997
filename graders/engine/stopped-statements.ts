// A statement of a Jupyter notebook that breaks a limit takes its process with it. The part then
// runs again without that statement, and so do the submission's other parts on the same terms.

import { isDeepStrictEqual } from 'node:util';
import type { AgentKeeper } from '../runtime/host/agent-keeper';
import type { PartTerms } from '../runtime/host/supervisor';
import type { Fault } from '../runtime/protocol/messages';

/** Past this many, the limit decides the part. */
const MOST_FOR_A_PART = 8;

type Terms = Pick<PartTerms, 'limits' | 'inputs' | 'hidden'>;

const known = new WeakMap<AgentKeeper, (Terms & { statement: string; fault: Fault })[]>();

export class StoppedStatements {
  private added = 0;
  private readonly terms: Terms;

  constructor(
    private readonly keeper: AgentKeeper,
    terms: Terms,
  ) {
    // Neither of these applies to a statement.
    this.terms = { ...terms, limits: { ...terms.limits, relative: undefined, isFirm: undefined } };
  }

  /** For `reset`. What a hidden part has found says something of its inputs. */
  get faults(): Record<string, Fault> | undefined {
    const { limits, inputs, hidden } = this.terms;
    const alike = known
      .get(this.keeper)
      ?.filter((one) => hidden || !one.hidden)
      .filter((one) => isDeepStrictEqual([one.limits, one.inputs], [limits, inputs]));
    return alike && Object.fromEntries(alike.map(({ statement, fault }) => [statement, fault]));
  }

  /** Whether the part is worth running again. */
  add(statement: string, fault: Fault): boolean {
    if (this.added++ === MOST_FOR_A_PART) return false;
    const { limits, inputs, hidden } = this.terms;
    const found = { limits, inputs, hidden, statement, fault };
    known.set(this.keeper, [...(known.get(this.keeper) ?? []), found]);
    return true;
  }
}
