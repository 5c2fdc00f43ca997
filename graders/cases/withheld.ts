import * as z from 'zod';
import type { Verdict } from '../model/result';
import type { CaseKind } from './kind';

export const withheldVerdict = (): Verdict => ({
  status: 'withheld',
  message: 'Your instructor runs this.',
});

/** What stands for a hidden case in a student's pack, so that the maximum holds. */
export const withheld: CaseKind<null> = {
  key: 'withheld',
  keys: {
    withheld: z
      .literal(true)
      .describe('Stands for a hidden case in a pack for students. "katabook pack" writes it.'),
  },
  roles: { withheld: 'setting' },
  read: () => null,
  parts: (_, name) => [{ name }],
  judge: withheldVerdict,
};
