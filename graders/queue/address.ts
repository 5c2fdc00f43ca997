// Parses the queue's URL and connects to it. The URL may hold a password, so no message repeats it.

import { isIP } from 'node:net';
import { Redis, type RedisOptions } from 'ioredis';
import { messageOf, UsageError } from '../model/errors';

const CONNECT_SECONDS = 5;
const RETRY_MS = 500;

export interface Address {
  /** The URL without its user and password, for messages. */
  shown: string;
  options: RedisOptions;
}

/**
 * Gives each duplicate connection an error listener. Without one ioredis prints a stack trace, and
 * BullMQ removes its own as it closes.
 */
function withQuietDuplicates(redis: Redis): Redis {
  const copy = redis.duplicate.bind(redis);
  const duplicate = (more?: Partial<RedisOptions>): Redis => copy(more).on('error', () => {});
  return Object.assign(redis, { duplicate });
}

/** `password` is used if the URL has none, so that it need not show in the list of processes. */
export function parseAddress(text: string, password?: string): Address {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const database = url && /^\/?(\d*)$/.exec(url.pathname)?.[1];
  // With a raw / ? or # in it, the start of a password would be read, and shown, as the host.
  if (
    !url?.hostname ||
    !/^rediss?:$/.test(url.protocol) ||
    database === undefined ||
    /[?#]/.test(text)
  ) {
    throw new UsageError(
      '--queue should be redis://HOST:PORT, or rediss://HOST:PORT for TLS. A password goes in KATABOOK_QUEUE_PASSWORD, or percent-encoded in redis://:PASSWORD@HOST:PORT.',
    );
  }
  const host = url.hostname.replace(/^\[|\]$/g, '');
  return {
    shown: `${url.protocol}//${url.host}${database && `/${database}`}`,
    options: {
      host,
      port: Number(url.port || 6379),
      db: Number(database),
      username: decoded(url.username) || undefined,
      password: decoded(url.password) || password,
      ...(url.protocol === 'rediss:' && { tls: isIP(host) ? {} : { servername: host } }),
      // Commands wait while Redis restarts. The caller sets its own timeout.
      maxRetriesPerRequest: null,
    },
  };
}

/**
 * Rejects if the first connection fails. After that, the connection and BullMQ's duplicates of it
 * reconnect whenever they drop, until `stop` is aborted.
 */
export async function connect({ shown, options }: Address, stop?: AbortSignal): Promise<Redis> {
  const redis = new Redis({
    ...options,
    retryStrategy: () => (stop?.aborted ? null : RETRY_MS),
  });
  let deadline: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      deadline = setTimeout(reject, CONNECT_SECONDS * 1000, new Error('it did not answer'));
      redis.on('error', reject).ping().then(resolve, reject);
    });
    return withQuietDuplicates(redis);
  } catch (error) {
    redis.disconnect();
    throw new UsageError(`Redis at ${shown} cannot be used: ${explain(messageOf(error))}`);
  } finally {
    clearTimeout(deadline);
  }
}

function explain(cause: string): string {
  if (/NOAUTH/.test(cause)) return 'it wants a password. Set KATABOOK_QUEUE_PASSWORD.';
  // Redis can quote a command that it does not know, with the password among its arguments.
  if (/WRONGPASS|\bAUTH\b|\bHELLO\b/i.test(cause))
    return 'it refused the user or password. Check them.';
  if (/DB index/.test(cause)) return 'it has no database of that number. Mend the end of the URL.';
  if (/certificate|altnames/i.test(cause))
    return `its certificate is not trusted (${cause}). For an authority of your own, set NODE_EXTRA_CA_CERTS to its file.`;
  return `${cause || 'the connection was refused'}. Check that it is running there, and whether it needs rediss:// for TLS.`;
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
