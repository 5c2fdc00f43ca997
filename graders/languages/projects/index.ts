import type { Conventions } from './conventions';
import { java } from './java';
import { c, cpp } from './native';
import { python } from './python';
import { typescript } from './typescript';

export type { Conventions, Role } from './conventions';

/** By language id. */
export const CONVENTIONS: Record<string, Conventions> = { java, typescript, python, c, cpp };
