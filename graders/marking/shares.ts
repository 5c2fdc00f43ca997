// How a class is divided among markers. It lies beside the sheets, so that all of them see it.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { fileNameOf } from '../classwork/sections';
import { isFile, removeFile, unwritable } from '../system/files';
import { hashOf } from '../system/hash';
import { writeAtomically } from '../system/write-atomically';
import type { LiveClass } from './live-class';

const sharesSchema = z.array(z.object({ marker: z.string(), students: z.array(z.string()) }));

export type Shares = z.infer<typeof sharesSchema>;

function pathOf({ marksFolder, graded }: LiveClass): string {
  return join(marksFolder, `shares-${graded.sections.name}.json`);
}

/** None where the class is not divided, or the file is damaged: no score depends on it. */
export function readShares(live: LiveClass): Shares {
  if (!isFile(pathOf(live))) return [];
  try {
    const shares = sharesSchema.parse(JSON.parse(readFileSync(pathOf(live), 'utf8')));
    // The page knows its own share by the marker's name, however the divider spelled it.
    return shares.map((each) =>
      fileNameOf(each.marker) === fileNameOf(live.by) ? { ...each, marker: live.by } : each,
    );
  } catch {
    return [];
  }
}

export function writeShares(live: LiveClass, shares: Shares): void {
  try {
    if (shares.length === 0) removeFile(pathOf(live));
    else writeAtomically(pathOf(live), `${JSON.stringify(shares, null, 2)}\n`);
  } catch (error) {
    throw unwritable(pathOf(live), error, 'Mend that, and divide the class again.');
  }
}

/** Gives each student's marker. Work that came later goes to one that all markers agree on. */
export function markerFinder(shares: Shares): (id: string) => string | undefined {
  const known = new Map(
    shares.flatMap(({ marker, students }) => students.map((id) => [id, marker])),
  );
  return (id) =>
    shares.length === 0
      ? undefined
      : (known.get(id) ?? shares[parseInt(hashOf(id).slice(0, 8), 16) % shares.length]!.marker);
}

/** Finished work stays with whoever marked it. The rest is cut, in its order, into equal runs. */
export function divide(markers: string[], teams: { ids: string[]; markedBy?: string }[]): Shares {
  const shares = markers.map((marker) => ({ marker, students: [] as string[] }));
  if (shares.length === 0) return shares;
  const shareOf = (markedBy?: string): Shares[number] | undefined =>
    shares.find(
      ({ marker }) => markedBy !== undefined && fileNameOf(marker) === fileNameOf(markedBy),
    );
  const open = teams.filter(({ markedBy }) => !shareOf(markedBy));
  for (const { ids, markedBy } of teams) shareOf(markedBy)?.students.push(...ids);
  for (const [index, { ids }] of open.entries())
    shares[Math.floor((index * shares.length) / open.length)]!.students.push(...ids);
  return shares;
}
