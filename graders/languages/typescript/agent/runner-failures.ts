// Reads the errors that jest and vitest report. Both rewrite stacks, so frames come from their text.

import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import type { Frame } from '../../../model/result';
import type { Thrown } from '../../../runtime/protocol/messages';
import * as failures from './failures';
import { isObject } from './realm';
import { fileAt } from './runner';
import { folder } from './submission';

export interface Failure extends Pick<Thrown, 'types' | 'message' | 'expected' | 'actual'> {
  stack?: string;
  isAssertion?: boolean;
}

const FRAME = /^\s+at (?:async )?(?:(.+?) \()?(.+):(\d+):(\d+)\)?$/gm;
const MAX_FRAMES = 200;
const MAX_TEXT = 10_000;

export function failureOf(error: unknown): Failure {
  const { types, message } = failures.thrown(error);
  const stack: unknown = isObject(error) && Reflect.get(error, 'stack');
  return { types, message, ...(typeof stack === 'string' && { stack }) };
}

export function thrownOf({
  types,
  message,
  stack,
  isAssertion,
  expected,
  actual,
}: Failure): Thrown {
  const plain = (text: string): string =>
    stripVTControlCharacters(text.slice(0, MAX_TEXT)).replaceAll(folder + sep, '');
  const isComparison = expected !== undefined && actual !== undefined;
  return {
    types,
    message: plain(message),
    trace: framesOf(stack),
    ...(isAssertion && { outcome: 'failed' }),
    ...(isComparison && { expected: plain(expected), actual: plain(actual) }),
  };
}

export function framesOf(stack = ''): Frame[] {
  const frames = [...stack.matchAll(FRAME)].flatMap(([, name, place = '', line, column]) => {
    const filename = place.startsWith('file:///') ? fileURLToPath(place) : place;
    const file = fileAt(filename.replace(failures.SCRIPT_PREFIX, folder + sep))?.path;
    const shown = name?.replace(/^(Object|Module)\.| \[as .*/g, '');
    const isNamed = shown && !/<anonymous>|^eval$|^__/.test(shown);
    return file
      ? { file, line: Number(line), column: Number(column), ...(isNamed && { name: shown }) }
      : [];
  });
  return frames.slice(0, MAX_FRAMES);
}
