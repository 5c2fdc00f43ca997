import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Submission } from '../model/submission';
import { explainFileError } from '../system/files';
import { collect } from './collect';
import { itemAt } from './disk';
import type { Item } from './items';

/** One student's folder, archive or single file. It is only read, and links in it are not followed. */
export async function readSubmission(path: string, exercise?: Exercise): Promise<Submission> {
  let root: Item;
  let items: Item[];
  try {
    root = itemAt(path);
    items = root.kind === 'folder' ? root.list() : [root];
  } catch (error) {
    throw new UsageError(
      `${path} cannot be read: ${explainFileError(error)}. Give the folder that holds the work.`,
    );
  }
  return { student: { id: root.name, name: root.name }, ...(await collect(items, exercise)) };
}
