// Stand-ins read like synchronous code, so a part runs in a worker thread that blocks on each
// question while the main thread gets the answer.

import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import type { Fault, Reply, Request } from './messages';

/** What a recording must know of a part, and cannot tell from its requests. */
export interface Remarks {
  /** How many runs of properties have ended, and the number of the last that failed, from 0. */
  trials?: { ended: number; broke?: number };
}

export type Question = Remarks & Errand;

type Errand =
  /** Only the last request has a reply. With `fresh`, state is reset first. */
  | { requests: Request[]; fresh: boolean }
  /** A file in the working folder. */
  | { read: string }
  /** The part is over. The answer has what stopped it, which may come to light only now. */
  | { finish: true };

/** A fault of the student's code that decides the part. */
export interface Breach {
  fault: Fault;
  /** A busy machine could explain it, so it should not cost marks until it happens alone. */
  doubtful?: boolean;
  /** It would have been doubtful, had the limit not been firm. */
  wasBusy?: boolean;
  /** Earlier calls used much of the time, so which one was cut short differs from run to run. */
  diffuse?: boolean;
}

/** Why a part cannot go on: a fault of the student's code, or one of ours or the machine's. */
export type Stop = Breach | { ours: string };

export const UNANSWERED = { ours: 'The agent sent a reply that does not answer the request.' };

export interface Answer {
  reply?: Reply;
  file?: Uint8Array;
  /** What was printed since the last answer. */
  stdout: string;
  stderr: string;
  stop?: Stop;
}

export const NO_OUTPUT: Answer = { stdout: '', stderr: '' };

export type Link<Asked = Question> = (question: Asked) => Answer;

/** The half of a link that is handed to a worker. */
export interface LinkEnd {
  port: MessagePort;
  answered: Int32Array;
}

/** On the main thread. It lasts until the worker ends. */
export function serveLink<Asked = Question>(answer: (question: Asked) => Promise<Answer>): LinkEnd {
  const { port1, port2 } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  port1.on('message', async (question: Asked) => {
    port1.postMessage(await answer(question));
    Atomics.store(answered, 0, 1);
    Atomics.notify(answered, 0);
  });
  return { port: port2, answered };
}

/** In the worker. */
export function openLink<Asked = Question>({ port, answered }: LinkEnd): Link<Asked> {
  return (question) => {
    Atomics.store(answered, 0, 0);
    port.postMessage(question);
    // The wake-up for one answer can arrive late, during the wait for the next.
    while (Atomics.load(answered, 0) === 0) Atomics.wait(answered, 0, 0);
    return receiveMessageOnPort(port)?.message as Answer;
  };
}
