// What a `run` and a `script` share: the input that is typed, and the output that is expected.

import type { CompareOptions } from '../../model/comparison';
import type { Explanation } from '../../model/result';
import type { Field } from '../../system/yaml';
import type { CaseReader, KeyRole, PartContext } from '../kind';
import { joinSentences } from './failures';
import { explainMismatch, readCompare, readGoldens } from './goldens';

export interface Streams {
  stdin: string;
  stdout?: string[];
  stderr?: string[];
  compare: CompareOptions;
}

export const STREAM_ROLES: Record<keyof Streams, KeyRole> = {
  stdin: 'input',
  stdout: 'answer',
  stderr: 'answer',
  compare: 'setting',
};

export function readStreams(field: Field, reader: CaseReader): Streams {
  const compare = readCompare(field.get('compare'));
  return {
    stdin: reader.text(field.get('stdin')),
    stdout: readGoldens(field.get('stdout'), reader, compare),
    stderr: readGoldens(field.get('stderr'), reader, compare),
    compare,
  };
}

export function wrongStream(
  stream: 'stdout' | 'stderr',
  spec: Streams,
  { session, language }: PartContext,
): Explanation | undefined {
  const [goldens, actual] = [spec[stream], session.conversation.output[stream]];
  const mismatch = goldens && explainMismatch(goldens, actual, spec.compare, language);
  if (!mismatch || stream === 'stdout') return mismatch;
  return { ...mismatch, message: joinSentences('Standard error differs', mismatch.message) };
}
