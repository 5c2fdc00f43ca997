import { UsageError } from '../model/errors';
import { type Address, parseAddress } from './address';

const DEFAULT_TIMEOUT_SECONDS = 60;

export interface QueueSettings {
  address: Address;
  /** How long Redis, or the last worker for a language, may be away. */
  timeoutSeconds: number;
}

export function settingsOf(url: string, env: NodeJS.ProcessEnv): QueueSettings {
  const timeoutSeconds = Number(env.KATABOOK_QUEUE_PATIENCE || DEFAULT_TIMEOUT_SECONDS);
  if (!(timeoutSeconds >= 1))
    throw new UsageError('KATABOOK_QUEUE_PATIENCE should be a number of seconds, 1 or more.');
  return { address: parseAddress(url, env.KATABOOK_QUEUE_PASSWORD || undefined), timeoutSeconds };
}
