import { typescript } from '../../graders/languages/typescript';
import { DEFAULT_LIMITS } from '../../graders/model/exercise';
import { openSandbox } from '../../graders/sandbox';
import { Agent } from '../../graders/runtime/host/agent';

let opened;
const open = () =>
  (opened ??= openSandbox().then(async (sandbox) => ({
    sandbox,
    toolchain: await typescript.open(sandbox),
  })));

/** A file is its text, or `{ text, origin, shownAs }`. The exercise names those with a capital. */
function setupOf(files) {
  const named = Object.keys(files).filter((path) => /^[A-Z]/.test(path));
  return { files: named, optional: [], starter: [], support: [], libraries: [] };
}

/** Those whose ending is no source's are data. */
export async function build(files) {
  const all = Object.entries(files).map(([path, file]) => ({
    path,
    shownAs: path,
    origin: 'student',
    ...(typeof file === 'string' ? { text: file } : file),
  }));
  const sources = all.filter(({ path }) => /\.[cm]?[jt]s$/.test(path));
  const data = all
    .filter((file) => !sources.includes(file))
    .map((file) => ({ ...file, bytes: Buffer.from(file.text) }));
  const fromCourse = data.filter(({ origin }) => origin === 'course');
  const setup = { ...setupOf(files), data: { files: [], optional: [], supplied: fromCourse } };
  return (await open()).toolchain.build(sources, setup, data);
}

export const supplied = (text) => ({ text, origin: 'course' });

/** Call it in a `describe`. It gives a function that builds files and loads them in the sandbox. */
export function agents() {
  const started = [];
  afterEach(() => Promise.all(started.splice(0).map((agent) => agent.close())));
  return async (files) => {
    const { sandbox, toolchain } = await open();
    const built = await build(files);
    const command = toolchain.agent(DEFAULT_LIMITS, setupOf(files));
    const start = async () => {
      const agent = new Agent(await sandbox.start(command, DEFAULT_LIMITS));
      started.push(agent);
      await agent.load(built.program);
      agent.guest.folder.write(built.files);
      return agent;
    };
    return new Student(await start(), built, start);
  };
}

class Student {
  stdout = '';
  stderr = '';
  notices = [];
  private ahead = [{ op: 'reset', seed: 1 }];

  constructor(
    public agent,
    readonly built,
    private readonly restart,
  ) {
    this.use(agent);
  }

  private use(agent) {
    this.agent = agent;
    agent.listen({
      onOutput: (stream, text) => (this[stream] += text),
      onNotice: (notice) => this.notices.push(notice),
    });
  }

  async ask(request) {
    const outcome = await this.agent.exchange([...this.ahead.splice(0), request]);
    if (!outcome.reply) throw new Error(`The agent gave no reply: ${JSON.stringify(outcome)}`);
    return outcome.reply;
  }

  /** `target` is a class's name or a handle. */
  call(target, name, ...args) {
    return this.ask({ op: 'call', target: targetOf(target), name, args });
  }

  get(target, name) {
    return this.ask({ op: 'get', target: targetOf(target), name });
  }

  async value(target, name, ...args) {
    return valueOf(await this.call(target, name, ...args));
  }

  async make(name, ...args) {
    return valueOf(await this.ask({ op: 'new', class: name, args }));
  }

  /** With no `input`, the program has to wait for it. */
  run(name, input, args = []) {
    if (input !== undefined) this.ahead.push({ op: 'input', text: input, end: true });
    return this.ask({ op: 'run', name, args });
  }

  type(text, end = false) {
    return this.ask({ op: 'input', text, end });
  }

  /** Ends the part, and starts another: as the grader does, in a new process if need be. */
  async fresh(seed) {
    const ended = await this.ask({ op: 'end' });
    if (!ended.reusable) this.use(await this.restart());
    this.ahead.push({ op: 'reset', seed });
    this.stdout = this.stderr = '';
    this.notices = [];
    return ended;
  }

  /** A trace as `file:line`, innermost first. */
  places({ trace }) {
    const frames = trace.flatMap((frame) => this.built.locate(frame) ?? []);
    return frames.map(({ file, line }) => `${file}:${line}`);
  }
}

function targetOf(target) {
  return typeof target === 'string' ? { class: target } : { handle: target.handle };
}

function valueOf(reply) {
  if (!('value' in reply)) throw new Error(`No value came back: ${JSON.stringify(reply)}`);
  return reply.value;
}
