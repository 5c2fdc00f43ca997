// The .ipynb format, version 4.

import * as z from 'zod';
import { decodeText, unixLines } from './decode';

const text = z
  .union([z.string(), z.array(z.string())])
  .transform((lines) => unixLines([lines].flat().join('')));

/** Each tool writes its own metadata, so what does not fit is taken as absent. */
const lenient = <T extends z.ZodType>(type: T): z.ZodCatch<z.ZodOptional<T>> =>
  type.optional().catch(undefined);
const flag = lenient(z.boolean());

const cell = z.looseObject({
  cell_type: z.string(),
  source: text.prefault(''),
  metadata: z
    .looseObject({
      tags: lenient(z.array(z.string())),
      nbgrader: lenient(
        z.looseObject({
          grade_id: lenient(z.string()),
          points: lenient(z.coerce.number()),
          ...{ grade: flag, solution: flag, locked: flag, task: flag },
        }),
      ),
      otter: lenient(z.looseObject({ ignore: flag, tests: lenient(z.array(z.string())) })),
    })
    .catch({}),
});

const notebook = z.looseObject({
  cells: z.array(cell),
  metadata: z
    .looseObject({
      kernelspec: lenient(z.looseObject({ language: lenient(z.string()) })),
      otter: lenient(z.looseObject({ tests: lenient(z.record(z.string(), z.unknown())) })),
    })
    .catch({}),
});

export type Ipynb = z.output<typeof notebook>;
export type IpynbCell = Ipynb['cells'][number];

export const emptyIpynb = (): Ipynb => ({
  cells: [],
  metadata: { kernelspec: { name: 'python3', display_name: 'Python 3', language: 'python' } },
  nbformat: 4,
  nbformat_minor: 4,
});

/** Undefined unless it is a whole notebook. A blank file is one with no cells. */
export function parseIpynb(bytes: Uint8Array): Ipynb | undefined {
  try {
    const { text } = decodeText(bytes);
    return text.trim() === '' ? emptyIpynb() : notebook.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** As Jupyter lays it out, a line of source to a line of the file. */
export function writeIpynb({ cells, ...rest }: Ipynb): Buffer {
  const split = cells.map((one) => ({
    ...one,
    source: one.source.match(/[^\n]*\n|[^\n]+/g) ?? [],
  }));
  return Buffer.from(`${JSON.stringify({ cells: split, ...rest }, null, 1)}\n`);
}

/** Without what running it left behind. Widgets keep their outputs in the metadata. */
export function withoutOutputs({ cells, metadata, ...rest }: Ipynb): Ipynb {
  const cleared = cells.map((one) =>
    one.cell_type === 'code' ? { ...one, execution_count: null, outputs: [] } : one,
  );
  return { cells: cleared, metadata: { ...metadata, widgets: undefined }, ...rest };
}

/** As `withoutOutputs`, for a file. One that is no notebook stays as it is. */
export function clearOutputs(bytes: Uint8Array): Uint8Array {
  const parsed = parseIpynb(bytes);
  return parsed ? writeIpynb(withoutOutputs(parsed)) : bytes;
}
