import { homedir } from 'node:os';
import { type Memento, type Uri, workspace } from 'vscode';
import type { NotebookTarget } from '../engine/messages';
import { resolveTyped } from '../paths';

type ChoiceKey = 'course' | 'work' | 'language';

/** What the settings say, and what a person chose for each notebook, kept between sittings. */
export class Choices {
  constructor(private readonly state: Memento) {}

  targetOf(notebook: Uri): NotebookTarget {
    if (notebook.scheme !== 'file')
      throw new Error("Save this notebook beside your code, under its exercise's id, to run it.");
    const settings = workspace.getConfiguration('katabook', notebook);
    return {
      notebook: notebook.fsPath,
      course: courseSetting(notebook) ?? this.get('course', notebook),
      work: this.get('work', notebook),
      language: this.get('language', notebook),
      reveal: settings.get('revealHidden') === true,
      sandbox: !isSandboxTurnedOff(),
    };
  }

  get(choice: ChoiceKey, notebook: Uri): string | undefined {
    return this.state.get(`${choice}:${notebook.fsPath}`);
  }

  async set(choice: ChoiceKey, notebook: Uri, value: string | undefined): Promise<void> {
    await this.state.update(`${choice}:${notebook.fsPath}`, value);
  }
}

export function courseSetting(scope: Uri | undefined): string | undefined {
  const setting = workspace.getConfiguration('katabook', scope).get<string>('course');
  if (!setting) return undefined;
  const folder = (scope && workspace.getWorkspaceFolder(scope)) ?? workspace.workspaceFolders?.[0];
  return resolveTyped(folder?.uri.fsPath ?? homedir(), setting);
}

export function isSandboxTurnedOff(): boolean {
  return workspace.getConfiguration('katabook').get('sandbox') === false;
}
