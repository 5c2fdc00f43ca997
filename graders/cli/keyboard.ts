import { createInterface, type Interface } from 'node:readline';
import type { Keyboard } from '../engine/play';
import { printable } from '../reports/printable';
import type { Terminal } from './context';

/** Standard input is opened only once a line is asked for. */
export function keyboardOf(terminal: Terminal): Keyboard & { close(): void } {
  let reader: Interface | undefined;
  let lines: AsyncIterator<string> | undefined;
  return {
    async readLine() {
      // The terminal's own line editing is left on, so that a prompt with no newline stays in place.
      reader ??= createInterface({ input: terminal.stdin(), terminal: false, crlfDelay: Infinity });
      lines ??= reader[Symbol.asyncIterator]();
      return (await lines.next()).value;
    },
    print: (stream, text) => void terminal[stream].write(printable(text)),
    close: () => reader?.close(),
  };
}
