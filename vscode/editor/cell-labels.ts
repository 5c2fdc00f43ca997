import {
  type Disposable,
  NotebookCellStatusBarAlignment,
  NotebookCellStatusBarItem,
  notebooks,
} from 'vscode';
import { cellToRun, NOTEBOOK_TYPE } from './serializer';

/** An empty check cell would otherwise look as if it did nothing. */
export function labelCells(): Disposable {
  return notebooks.registerNotebookCellStatusBarItemProvider(NOTEBOOK_TYPE, {
    provideCellStatusBarItems(cell) {
      const { fence, text } = cellToRun(cell);
      if (fence !== 'check' || text.trim() !== '') return [];
      return new NotebookCellStatusBarItem(
        'Checks every case',
        NotebookCellStatusBarAlignment.Left,
      );
    },
  });
}
