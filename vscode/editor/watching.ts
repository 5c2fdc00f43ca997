import { dirname, relative, sep } from 'node:path';
import { Disposable, RelativePattern, Uri, workspace } from 'vscode';
import { isFile } from '../../graders/display';
import { contains } from '../paths';

/** A save, a checkout or an unpacking is many events. */
const SETTLE_MS = 200;

/** Reports the files of the work that change on disk, whichever program changes them. */
export function watchWork(work: string, onChange: (paths: string[]) => void): Disposable {
  const [base, pattern] = isFile(work) ? [dirname(work), '*'] : [work, '**/*'];
  const watcher = workspace.createFileSystemWatcher(new RelativePattern(Uri.file(base), pattern));
  const changed: string[] = [];
  let timer: NodeJS.Timeout | undefined;
  const notice = ({ fsPath }: Uri): void => {
    const isHidden = relative(work, fsPath)
      .split(sep)
      .some((name) => name.startsWith('.'));
    if (!contains(work, fsPath) || isHidden) return;
    if (changed.push(fsPath) === 1)
      timer = setTimeout(() => onChange(changed.splice(0)), SETTLE_MS);
  };
  for (const on of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) on(notice);
  return Disposable.from(watcher, { dispose: () => clearTimeout(timer) });
}
