// Speaks the protocol to a real, sandboxed Python agent.

import { python } from '../../graders/languages/python';
import type { Toolchain } from '../../graders/languages/language';
import { DEFAULT_LIMITS, type LanguageSetup } from '../../graders/model/exercise';
import { openSandbox } from '../../graders/sandbox';
import type { Sandbox } from '../../graders/sandbox/sandbox';
import { Agent, type PartNotice } from '../../graders/runtime/host/agent';
import { lineOf } from '../../graders/runtime/host/transcript';
import type { Request, Target, Wire } from '../../graders/runtime/protocol/messages';

export const SETUP: LanguageSetup = {
  files: [],
  optional: [],
  starter: [],
  support: [],
  libraries: [],
};

/** By path. `handed/in.py > known.py` is a file that intake renamed; a driver is the course's. */
export type Files = Record<string, string>;

export function sourcesOf(files: Files) {
  return Object.entries(files).map(([key, text]) => {
    const [shownAs, path = shownAs] = key.split(' > ');
    const origin = path.endsWith('driver.py') ? ('course' as const) : ('student' as const);
    return { path, shownAs, text: dedent(text), origin };
  });
}

function dedent(text: string) {
  const indent = /^\n( +)/.exec(text);
  return indent ? text.replaceAll(`\n${indent[1]}`, '\n').slice(1).trimEnd() + '\n' : text;
}

/** Call it inside a `describe`. It gives the function that loads a submission into a new agent. */
export function usePython() {
  let sandbox: Sandbox;
  let toolchain: Toolchain;
  const agents: Agent[] = [];

  before(async () => {
    sandbox = await openSandbox();
    toolchain = await python.open(sandbox);
  });
  afterEach(() => Promise.all(agents.splice(0).map((agent) => agent.close())));
  after(() => toolchain?.close());

  return async (files: Files, expected: string[] = []) => {
    const build = await toolchain.build(sourcesOf(files), { ...SETUP, files: expected });
    const agent = new Agent(
      await sandbox.start(toolchain.agent(DEFAULT_LIMITS, SETUP), DEFAULT_LIMITS),
    );
    agents.push(agent);
    await agent.load(build.program);
    agent.guest.folder.write(build.files);
    return { ...speakTo(agent), errors: build.errors, notes: build.notes, guest: agent.guest };
  };
}

function speakTo(agent: Agent) {
  let printed = { stdout: '', stderr: '' };
  let ahead: Request[] = [{ op: 'reset', seed: 1 }];
  const notices: PartNotice[] = [];
  agent.listen({
    onOutput: (stream, text) => (printed[stream] += text),
    onNotice: (notice) => notices.push(notice),
  });

  /** The reply, with `stdout` and `stderr` where anything was printed. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  async function ask(...requests: Request[]): Promise<any> {
    const outcome = await agent.exchange([...ahead.splice(0), ...requests]);
    const output = Object.entries(printed).filter(([, text]) => text !== '');
    printed = { stdout: '', stderr: '' };
    return { ...('reply' in outcome ? outcome.reply : outcome), ...Object.fromEntries(output) };
  }
  const targetOf = (on: string | Target) => (typeof on === 'string' ? { class: on } : on);

  return {
    ask,
    notices,
    printed: () => printed,
    sendAhead: (turns: Request[][]) =>
      agent.sendAhead(turns.map((turn) => turn.map(lineOf).join(''))),
    make: async (name: string, ...args: Wire[]) =>
      (await ask({ op: 'new', class: name, args })).value,
    call: (on: string | Target, name: string, ...args: Wire[]) =>
      ask({ op: 'call', target: targetOf(on), name, args }),
    get: (on: string | Target, name: string) => ask({ op: 'get', target: targetOf(on), name }),
    run: (name: string, text = '') =>
      ask({ op: 'input', text, end: true }, { op: 'run', name, args: [] }),
    async fresh(seed = 1) {
      const ended = await ask({ op: 'end' });
      ahead = [{ op: 'reset', seed }];
      return ended;
    },
  };
}

export async function withEnvironment<T>(values: Record<string, string>, work: () => Promise<T>) {
  const before = Object.keys(values).map((name) => [name, process.env[name]] as const);
  Object.assign(process.env, values);
  try {
    return await work();
  } finally {
    for (const [name, value] of before) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  }
}
