// Which files in the output folder are ours. No other file is ever written over.

import { existsSync, readFileSync, statSync } from 'node:fs';
import * as z from 'zod';
import type { Concern, Gradebook } from '../model/class';
import { UsageError } from '../model/errors';
import { isFile, isFolder, pathWithin } from '../system/files';
import { hashOf } from '../system/hash';
import { realPath } from '../system/real-path';
import { GIVEN, type OutFolder, SOURCES } from './out-folder';
import { RESULTS } from './results-file';
import { SETTINGS } from './settings';

const WRITTEN = `${GIVEN}/written.json`;
const OUTPUT = /^(feedback(-\d+)?\.zip|feedback|report\.html|results\.previous\.json)$/i;
const UPLOAD = /^gradebook\.(csv|tsv|txt|xls)$/i;

export const GRADES = 'grades.csv';

/** The name of the filled gradebook. */
export function uploadName({ extension }: Gradebook): string {
  return `gradebook${extension}`;
}

/** Refuses an `--out` that is a file, the download, or a student's folder in the download. */
export function checkOut(out: OutFolder, download: string | undefined): void {
  const refuse = (why: string): never => {
    throw new UsageError(`--out ${out.folder} ${why}. Give a folder of its own for the results.`);
  };
  if (isFile(out.folder)) refuse('is a file');
  if (download === undefined || !isWithin(out.folder, download)) return;
  if (isWithin(download, out.folder)) refuse('is the download itself');
  const isUsed = out.names().some((name) => !name.startsWith('.') && name !== GIVEN);
  if (isUsed && !wasGradedInto(out)) refuse("is in the download, and may hold a student's work");
}

/** The tables that people open, and may save or replace, are known by their content. */
export class OwnFiles {
  /** The hashes that each table may have. There are two while it is being replaced. */
  private readonly written: Record<string, string[]>;

  constructor(private readonly out: OutFolder) {
    const stored = out.readJson(WRITTEN, z.record(z.string(), z.array(z.string())));
    // A folder of format 1 has no such list, and its tables are taken as they are.
    const tables = isFile(out.path(RESULTS))
      ? out.names().filter((name) => name === GRADES || UPLOAD.test(name))
      : [];
    this.written = stored ?? Object.fromEntries(tables.map((name) => [name, [this.hashOf(name)]]));
  }

  /** Refuses a run that would replace one of its own inputs, or a file of the user's. */
  check(upload: string | undefined, inputs: (string | undefined)[]): void {
    const { out } = this;
    const tables = upload ? [GRADES, upload] : [GRADES];
    const outputs = out.names().filter((name) => OUTPUT.test(name));
    const refuse = (name: string, why: string): never => {
      throw new UsageError(
        `${out.path(name)} ${why}, and this run would write over it. Move or rename it, or give another --out.`,
      );
    };
    for (const name of [...tables, ...outputs]) {
      if (this.holdsInput(name, inputs)) refuse(name, 'is given to this run');
    }
    for (const name of tables.filter(
      (each) => holdsAnything(out.path(each)) && !this.isOurs(each),
    )) {
      const wasOurs = Object.hasOwn(this.written, name);
      refuse(name, wasOurs ? 'was changed after Katabook wrote it' : "is not Katabook's");
    }
    const [foreign] = wasGradedInto(out) ? [] : outputs;
    if (foreign) refuse(foreign, "is not Katabook's");
  }

  write(name: string, content: string | Uint8Array): void {
    const hash = hashOf(Buffer.from(content));
    this.record(name, [...new Set([...(this.written[name] ?? []), hash])]);
    this.out.write(name, content);
    this.record(name, [hash]);
  }

  /** Renames an upload that this run does not bring up to date, so that nobody uploads it. */
  retireUploads(current: string | undefined, inputs: (string | undefined)[]): Concern[] {
    return Object.keys(this.written)
      .filter((name) => UPLOAD.test(name) && name !== current)
      .filter((name) => this.isOurs(name) && !this.holdsInput(name, inputs))
      .map((name) => {
        let renamed = `outdated-${name}`;
        while (existsSync(this.out.path(renamed))) renamed = `outdated-${renamed}`;
        this.out.rename(name, renamed);
        return { message: `${name} is from an earlier run, and is now ${renamed}.` };
      });
  }

  private holdsInput(name: string, inputs: (string | undefined)[]): boolean {
    return inputs.some((input) => input !== undefined && isWithin(input, this.out.path(name)));
  }

  private isOurs(name: string): boolean {
    return this.written[name]?.includes(this.hashOf(name)) ?? false;
  }

  private hashOf(name: string): string {
    const path = this.out.path(name);
    return isFile(path) ? hashOf(readFileSync(path)) : 'absent';
  }

  private record(name: string, hashes: string[]): void {
    this.written[name] = hashes.filter((hash) => hash !== 'absent');
    this.out.writeJson(WRITTEN, this.written);
  }
}

function holdsAnything(path: string): boolean {
  return isFile(path) && statSync(path).size > 0;
}

function wasGradedInto(out: OutFolder): boolean {
  return [SETTINGS, RESULTS].some((name) => isFile(out.path(name))) || isFolder(out.path(SOURCES));
}

function isWithin(path: string, folder: string): boolean {
  return pathWithin(realPath(folder), realPath(path)) !== undefined;
}
