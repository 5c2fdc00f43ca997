// What passed between the grader and an agent during one part, as the text that travelled.

import { type Request, toAsciiJson } from '../protocol/messages';

/** A longer part is not worth keeping. */
const MOST_TURNS = 5000;
const MOST_CHARACTERS = 1_000_000;

/** The replies that say nothing of where in a student's file they came from, and end nothing. */
const PLAIN = /^\{"(?:(?:value|method|done)":|ended":true,"reusable":true\}$)/;

export interface Turn {
  /** Lines of requests, of which only the last has a reply. */
  sent: string;
  /** What the code printed before it replied. */
  printed: string;
  reply: string;
}

export function lineOf(request: Request): string {
  return `${toAsciiJson(request)}\n`;
}

export const END = lineOf({ op: 'end' });

/** After such a reply the agent takes the next request, whatever that is. */
export function keepsInStep(reply: string): boolean {
  return PLAIN.test(reply) || /^\{"(?:thrown|fault)":/.test(reply);
}

export class Transcript {
  private readonly answeredTurns: Turn[] = [];
  private readonly sent: string[] = [];
  private printed = '';
  private characters = 0;
  private isPlain = true;

  /** Undefined once anything has happened besides requests, plain replies and standard output. */
  get turns(): Turn[] | undefined {
    const isWhole = this.printed === '' && this.sent.length === this.answeredTurns.length;
    return this.isPlain && isWhole ? this.answeredTurns : undefined;
  }

  ask(sent: string): void {
    if (this.hasRoomFor(sent)) this.sent.push(sent);
  }

  print(text: string): void {
    if (this.hasRoomFor(text)) this.printed += text;
  }

  answer(reply: string): void {
    const sent = this.sent[this.answeredTurns.length];
    if (sent === undefined || !PLAIN.test(reply)) return this.spoil();
    if (this.hasRoomFor(reply)) this.answeredTurns.push({ sent, printed: this.printed, reply });
    this.printed = '';
  }

  spoil(): void {
    this.isPlain = false;
  }

  private hasRoomFor(text: string): boolean {
    this.characters += text.length;
    return (this.isPlain &&= this.characters <= MOST_CHARACTERS && this.sent.length <= MOST_TURNS);
  }
}
