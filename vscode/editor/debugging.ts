// Connects the debug adapter to VS Code, and to the session that records for it.

import {
  debug,
  DebugAdapterInlineImplementation,
  type DebugSession,
  Disposable,
  ProgressLocation,
  Uri,
  window,
  workspace,
} from 'vscode';
import { RecordingAdapter } from '../debugger/adapter';
import type { Recording } from '../engine/messages';
import type { PartChoice } from '../report';
import { forLabel, forNotice } from '../text';
import type { NotebookSession } from './session';
import type { Sessions } from './sessions';

const TYPE = 'katabook';

/** A new recording takes the place of the one that is open. */
export async function debugPart(
  { uri, opened }: NotebookSession,
  choice: PartChoice,
): Promise<void> {
  if (debug.activeDebugSession?.type === TYPE) await debug.stopDebugging(debug.activeDebugSession);
  await debug.startDebugging(workspace.getWorkspaceFolder(uri), {
    type: TYPE,
    request: 'launch',
    name: forLabel(choice.case ?? opened?.title ?? 'Katabook'),
    internalConsoleOptions: 'openOnSessionStart',
    // VS Code fills in `${...}` in a configuration's texts, and a name must stay as it is.
    encoded: encodeURIComponent(JSON.stringify({ notebook: uri.fsPath, ...choice })),
  });
}

export function registerDebugger(sessions: Sessions, current: () => NotebookSession): Disposable {
  const playing = new Map<DebugSession, { adapter: RecordingAdapter; session?: NotebookSession }>();
  const outdate = (changed: NotebookSession): void => {
    for (const { adapter, session } of playing.values()) if (session === changed) adapter.outdate();
  };

  const record = async (debugSession: DebugSession, stop: AbortSignal): Promise<Recording> => {
    const { configuration } = debugSession;
    const { notebook, ...wanted } = configuration.encoded
      ? JSON.parse(decodeURIComponent(configuration.encoded))
      : configuration;
    const session = notebook ? sessions.of(Uri.file(notebook)) : current();
    const choice: PartChoice = { case: wanted.case, part: wanted.part };
    const recording = await window.withProgress(
      { location: ProgressLocation.Window, title: 'Recording' },
      () => session.enqueue((signal) => session.record(choice, signal), stop),
    );
    const entry = playing.get(debugSession);
    if (entry) entry.session = session;
    if (recording.isOutdated()) setImmediate(() => entry?.adapter.outdate());
    return recording;
  };

  return Disposable.from(
    sessions.events.outdated.event(outdate),
    sessions.events.retargeted.event(outdate),
    debug.onDidTerminateDebugSession((debugSession) => playing.delete(debugSession)),
    debug.registerDebugConfigurationProvider(TYPE, {
      // With no launch.json, F5 gives an empty configuration.
      resolveDebugConfiguration: (_, given) =>
        given.type ? given : { type: TYPE, request: 'launch', name: 'Katabook' },
    }),
    debug.registerDebugAdapterDescriptorFactory(TYPE, {
      createDebugAdapterDescriptor(debugSession) {
        const adapter = new RecordingAdapter({
          record: (signal) => record(debugSession, signal),
          refuse: (reason) => void window.showWarningMessage(forNotice(reason)),
        });
        playing.set(debugSession, { adapter });
        return new DebugAdapterInlineImplementation(adapter);
      },
    }),
  );
}
