import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder } from './files';
import { hashOf } from './hash';
import { VERSION } from './version';

let id: string | undefined;

/** The version, with a hash of the engine's code, since a checkout changes while its version stays. */
export function engineId(): string {
  if (id) return id;
  const root = join(__dirname, '..');
  const code = filesUnder(root).filter((path) => /(?<!\.d)\.(tsx?|js|java|py|c|css)$/.test(path));
  const hash = hashOf(code.map((path) => readFileSync(join(root, path))));
  return (id = `${VERSION}+${hash.slice(0, 16)}`);
}
