import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { contains, type View } from '../view';

export interface Grants {
  /** Files and folders that may be read, with all that is in them. */
  whole: string[];
  /** Folders that may only be listed, since something hidden lies in them. */
  split: string[];
}

/** Landlock cannot take a folder out of what it grants, so each thing beside it is granted on its own. */
export function grantsOf({ rules }: View): Grants {
  const hidden = rules.filter(({ shown }) => !shown).map(({ path }) => path);
  const grants: Grants = { whole: [], split: [] };
  const grant = (path: string): void => {
    if (hidden.includes(path)) return;
    if (!hidden.some((hole) => contains(path, hole))) return void grants.whole.push(path);
    grants.split.push(path);
    // A link needs no grant, and may lead to what is hidden.
    for (const entry of readdirSync(path, { withFileTypes: true }))
      if (entry.isFile() || entry.isDirectory()) grant(join(path, entry.name));
  };
  for (const { path, shown } of rules) if (shown) grant(path);
  return grants;
}
