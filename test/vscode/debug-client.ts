// The editor's side of the Debug Adapter Protocol. The adapter answers at once, except while it records.

import { RecordingAdapter, type Recorder } from '../../vscode/debugger/adapter';

export class DebugClient {
  readonly adapter: RecordingAdapter;
  refusal?: string;
  stop: { reason: string; description: string };
  hasEnded = false;
  /** All of the Debug Console, and the program's share of it. */
  console = '';
  printed = '';
  private response;
  private onEvent = () => {};

  static async launch(record: Recorder['record'], breakpoints: Record<string, number[]> = {}) {
    const client = new DebugClient(record);
    client.ask('initialize', { pathFormat: 'path' });
    await new Promise<void>((resolve) => {
      client.onEvent = resolve;
      client.ask('launch');
    });
    if (client.hasEnded) return client;
    for (const [path, lines] of Object.entries(breakpoints)) client.setBreakpoints({ path }, lines);
    client.ask('configurationDone');
    return client;
  }

  private constructor(record: Recorder['record']) {
    this.adapter = new RecordingAdapter({ record, refuse: (reason) => (this.refusal = reason) });
    this.adapter.onDidSendMessage((message) => this.receive(message));
  }

  /** Undefined if the adapter refuses. */
  ask(command: string, args = {}) {
    this.adapter.handleMessage({ type: 'request', seq: 1, command, arguments: args } as never);
    return this.response.success ? this.response.body : undefined;
  }

  get frames() {
    return this.ask('stackTrace').stackFrames;
  }

  get stack(): string[] {
    return this.frames.map(({ name, line }) => `${name}:${line}`);
  }

  move(command: string) {
    this.ask(command);
    return this.stack;
  }

  setBreakpoints(source: object, lines: number[]) {
    const breakpoints = lines.map((line) => ({ line }));
    return this.ask('setBreakpoints', { source, breakpoints }).breakpoints;
  }

  value(expression: string) {
    return this.ask('evaluate', { expression, frameId: 1 })?.result;
  }

  /** A frame's variables, or the children of the one that these names lead to. */
  variables(frameId: number, ...names: string[]) {
    let { variables } = this.ask('variables', this.ask('scopes', { frameId }).scopes[0]);
    for (const wanted of names)
      ({ variables } = this.ask(
        'variables',
        variables.find(({ name }) => name === wanted),
      ));
    return Object.fromEntries(variables.map(({ name, value }) => [name, value]));
  }

  private receive(message) {
    const { type, event, body } = message;
    if (type === 'response') return void (this.response = message);
    if (event === 'stopped') this.stop = body;
    if (event === 'terminated') this.hasEnded = true;
    if (event === 'output') {
      if (body.output.includes('\x1b[2J')) this.console = this.printed = '';
      this.console += body.output;
      if (body.category === 'stdout') this.printed += body.output;
    }
    this.onEvent();
  }
}
