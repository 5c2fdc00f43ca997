import * as z from 'zod';
import type { CaseKind } from './kind';

/** Points that a person gives. */
export const manual: CaseKind<null> = {
  key: 'manual',
  keys: { manual: z.literal(true) },
  roles: { manual: 'setting' },
  read: () => null,
  parts: (_, name) => [{ name }],
  judge: () => ({ status: 'pending', message: 'A person marks this.' }),
};
