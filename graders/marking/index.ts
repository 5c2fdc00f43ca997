// Starts the marking page, at its earlier address if it can, so that an open tab goes on after a restart.

import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, UsageError } from '../model/errors';
import type { MarkingState } from '../model/marking';
import { cacheFolder } from '../system/cache-folder';
import { isFile } from '../system/files';
import { hashOf } from '../system/hash';
import { MarkingSession, type SessionOptions } from './marking-session';
import { type MarkingServer, serve } from './server';

const OPENERS: Record<string, string> = { darwin: 'open', win32: 'explorer' };

export interface Marking {
  url: string;
  state: MarkingState;
  openBrowser(): void;
  /** Stops serving, and brings the results folder up to date. */
  close(): Promise<MarkingState['outputs']>;
}

export async function startMarking(options: SessionOptions & { port?: number }): Promise<Marking> {
  const { course, id, results, by, hideNames = false } = options;
  const session = await MarkingSession.open(options);
  // A page that leads to the address. Other users could read the secret in a browser's command line.
  const link = cacheFolder(
    `marking/${hashOf([course, id, results, by, hideNames]).slice(0, 16)}.html`,
  );
  let server: MarkingServer;
  try {
    server = await serveAgain(session, link, options.port);
  } catch (error) {
    await session.close();
    throw new UsageError(`The page cannot be served: ${messageOf(error)}. Give another --port.`);
  }
  mkdirSync(dirname(link), { recursive: true, mode: 0o700 });
  writeFileSync(link, `<meta http-equiv="refresh" content="0;url=${server.url}">\n`, {
    mode: 0o600,
  });

  return {
    url: server.url,
    state: await session.state(),
    openBrowser() {
      const opener = spawn(OPENERS[process.platform] ?? 'xdg-open', [link], {
        stdio: 'ignore',
        detached: true,
      });
      // The address is printed too.
      opener.on('error', () => {}).unref();
    },
    async close() {
      await server.close();
      return session.close();
    },
  };
}

/** Whoever else has had the earlier port may have been sent its secret, so a new port gets a new one. */
async function serveAgain(
  session: MarkingSession,
  link: string,
  port?: number,
): Promise<MarkingServer> {
  const [, before, secret] =
    /:(\d+)\/(\w{32})\//.exec(isFile(link) ? readFileSync(link, 'utf8') : '') ?? [];
  const anew = (): Promise<MarkingServer> =>
    serve(session, port ?? 0, randomBytes(16).toString('hex'));
  if (!secret || (port !== undefined && port !== Number(before))) return anew();
  return serve(session, Number(before), secret).catch(anew);
}
