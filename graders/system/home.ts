import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';

/** Undefined for a user who has none, as in many containers. */
export function homeFolder(): string | undefined {
  try {
    return isAbsolute(homedir()) ? homedir() : undefined;
  } catch {
    return undefined;
  }
}
