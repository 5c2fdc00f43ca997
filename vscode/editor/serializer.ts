// Converts between a file and VS Code's cells. Layout and goldens are kept in cell metadata.

import {
  type NotebookCell,
  NotebookCellData,
  NotebookCellKind,
  NotebookData,
  type NotebookSerializer,
} from 'vscode';
import {
  type Cell,
  type CodeCell,
  parseNotebook,
  type RunnableCell,
  serializeNotebook,
} from '../../graders';
import { goldenOutput } from './outputs';

export const NOTEBOOK_TYPE = 'katabook';

/**
 * Cells have languages of their own, coloured like the real ones, because a language server would
 * underline the student's classes as unknown names.
 */
const PREFIX = 'katabook-';
const FENCES = ['ts', 'java', 'python', 'check'];
const ALIASES = new Map(Object.entries({ typescript: 'ts', js: 'ts', py: 'python' }));
/** A cell of an unknown kind is plain text. Running it says which kinds there are. */
export const CELL_LANGUAGES = [...FENCES.map((fence) => PREFIX + fence), 'plaintext'];

type Metadata = Partial<Pick<CodeCell, 'fence' | 'golden' | 'layout'>>;

export const serializer: NotebookSerializer = {
  deserializeNotebook(bytes) {
    const { cells, layout } = parseNotebook(decode(bytes));
    return Object.assign(new NotebookData(cells.map(toEditor)), { metadata: { layout } });
  },

  serializeNotebook: ({ cells, metadata }) =>
    Buffer.from(serializeNotebook({ cells: cells.map(fromEditor), layout: metadata?.layout })),
};

export function cellToRun({ document, metadata }: NotebookCell): RunnableCell {
  const { golden } = metadata as Metadata;
  const text = document.getText().replaceAll('\r\n', '\n');
  return { fence: fenceOf(document.languageId, metadata), text, golden };
}

/** Other encodings are refused, since saving would change their bytes. */
function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error('This notebook is not UTF-8. Open it as text, and save it with that encoding.');
  }
}

function toEditor(cell: Cell): NotebookCellData {
  if (cell.kind === 'prose') {
    const data = new NotebookCellData(NotebookCellKind.Markup, cell.text, 'markdown');
    return Object.assign(data, { metadata: { layout: cell.layout } });
  }
  const { text, fence, golden, layout } = cell;
  return Object.assign(new NotebookCellData(NotebookCellKind.Code, text, languageOf(fence)), {
    metadata: { fence, golden, layout } satisfies Metadata,
    outputs: golden === undefined ? [] : [goldenOutput(golden)],
  });
}

function fromEditor({ kind, value: text, languageId, metadata = {} }: NotebookCellData): Cell {
  const { golden, layout } = metadata;
  return kind === NotebookCellKind.Markup
    ? { kind: 'prose', text, layout }
    : { kind: 'code', fence: fenceOf(languageId, metadata), text, golden, layout };
}

/** The editor's language for a fence's word, or for a language's id. */
export function languageOf(fence: string): string {
  const known = ALIASES.get(fence.toLowerCase()) ?? fence.toLowerCase();
  return FENCES.includes(known) ? PREFIX + known : 'plaintext';
}

/** The cell's fence as it was written, unless its language has been changed. */
function fenceOf(languageId: string, { fence = 'ts' }: Metadata): string {
  const isChanged = languageId.startsWith(PREFIX) && languageId !== languageOf(fence);
  return isChanged ? languageId.slice(PREFIX.length) : fence;
}
