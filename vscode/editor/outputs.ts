// The outputs under a cell.

import { NotebookCellOutput, NotebookCellOutputItem as Item } from 'vscode';
import type { RunnableCell } from '../../graders';
import type { CellReply, Stream } from '../engine/messages';
import { type Report, REPORT_MIME } from '../report';
import { forOutput } from '../text';
import { isSandboxTurnedOff } from './choices';

export function streamItem(stream: Stream, text: string): Item {
  return Item[stream](forOutput(text));
}

/** A scrolling output, so that a long game keeps its latest lines in view. */
export function streamOutput(stream: Stream, text: string): NotebookCellOutput {
  return new NotebookCellOutput([streamItem(stream, text)], { scrollable: true });
}

export function goldenOutput(golden: string): NotebookCellOutput {
  const report = { remark: 'Expected output', quoted: forOutput(golden) };
  return reportOutput(report, `${report.remark}:\n${golden}`);
}

export function remarkOutput(
  remark: string,
  more?: Pick<Report, 'offersStart'>,
): NotebookCellOutput {
  return reportOutput({ remark: forOutput(remark), ...more }, remark);
}

/** The same outputs in grey, under a remark that says why. */
export function outdatedOutputs(outputs: readonly NotebookCellOutput[]): NotebookCellOutput[] {
  const grey = (item: Item): Item =>
    item.mime === REPORT_MIME
      ? Item.json(
          { ...JSON.parse(new TextDecoder().decode(item.data)), isOutdated: true },
          REPORT_MIME,
        )
      : item;
  return [
    remarkOutput('⚠ Outdated: the code has changed since this cell ran.'),
    ...outputs.map(({ items, metadata }) => new NotebookCellOutput(items.map(grey), metadata)),
  ];
}

/** What follows the cell's own prints. With `isRepeat`, an earlier cell has said why it cannot run. */
export function closingOutputs(
  { golden }: RunnableCell,
  ran: CellReply,
  isRepeat: boolean,
): NotebookCellOutput[] {
  const { status, explanation, reset, result } = ran.outcome;
  const remarks = [
    isRepeat && 'Not run, for the same reason as above.',
    status === 'passed' && golden !== undefined && '✓ This is the expected output.',
    status === 'skipped' && `Skipped. ${explanation?.message ?? ''}`,
    status === 'interrupted' && reset?.cause !== 'interrupt' && 'Interrupted.',
    reset?.message,
    // Whatever else runs with no sandbox is the user's own.
    result &&
      isSandboxTurnedOff() &&
      'The setting katabook.sandbox is off, so the code ran with limits alone.',
  ].filter((remark) => typeof remark === 'string');
  const isCompared = status === 'passed' || explanation?.difference !== undefined;
  return [
    ...(ran.drawn && !isRepeat ? [reportOutput(ran.drawn.report, ran.drawn.text)] : []),
    ...(remarks.length > 0 ? [remarkOutput(remarks.join('\n'))] : []),
    ...(golden === undefined || isCompared ? [] : [goldenOutput(golden)]),
  ];
}

/** The plain text is for copying and for screen readers. */
function reportOutput(report: Report, text: string): NotebookCellOutput {
  return new NotebookCellOutput([Item.json(report, REPORT_MIME), Item.text(forOutput(text))]);
}
