// The marking page's server. It answers only this machine, and only its own page.

import { createHash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as textOf } from 'node:stream/consumers';
import { CourseError, reasonOf, UsageError } from '../model/errors';
import type { MarkingPage, Refusal } from '../model/marking';
import { renderMarkingPage } from '../reports/html';
import { mediaTypeOf } from './files';
import type { MarkingSession } from './marking-session';
import { actionSchema, editSchema, linesSchema, parseRequest } from './requests';

const LOOPBACK = '127.0.0.1';
const LONGEST_BODY = 1024 * 1024;
const LONGEST_WAIT_MS = 25_000;
const INERT = "default-src 'none'; frame-ancestors 'none'; sandbox";

export interface MarkingServer {
  url: string;
  close(): Promise<void>;
}

interface Reply {
  status?: number;
  type: string;
  body: string | Uint8Array;
  policy?: string;
}

/** The port 0 asks for any that is free. */
export async function serve(
  session: MarkingSession,
  wanted: number,
  secret: string,
): Promise<MarkingServer> {
  let page: MarkingPage | undefined;
  const server = createServer((request, response) => {
    const gone = new AbortController();
    const timer = setTimeout(() => gone.abort(), LONGEST_WAIT_MS);
    response.once('close', () => (clearTimeout(timer), gone.abort()));
    void answer(request, gone.signal)
      .catch((error: unknown) => {
        const isTheirs = error instanceof UsageError || error instanceof CourseError;
        return refusal(isTheirs ? 409 : 500, session.shown(reasonOf(error)));
      })
      .then((reply) => response.writeHead(reply.status ?? 200, headersOf(reply)).end(reply.body));
  });
  await once(server.listen(wanted, LOOPBACK), 'listening');
  const { port } = server.address() as AddressInfo;

  async function answer(request: IncomingMessage, signal: AbortSignal): Promise<Reply> {
    const {
      host = '',
      origin,
      'content-type': type = '',
      'content-length': length,
    } = request.headers;
    // Another name that resolves to this machine would make a stranger's page the same origin.
    if (![LOOPBACK, 'localhost'].some((name) => host === `${name}:${port}`))
      return refusal(403, 'Open the address that "katabook mark" printed.');
    const isPost = request.method === 'POST';
    if ((isPost || origin !== undefined) && origin !== `http://${host}`)
      return refusal(403, 'Only the marking page may ask this.');
    const [, given = '', route, query] =
      /^\/([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/.exec(request.url ?? '') ?? [];
    if (route === undefined || !timingSafeEqual(digestOf(given), digestOf(secret)))
      return refusal(404, 'Open the whole address that "katabook mark" printed.');

    if (isPost) {
      if (!/^application\/json\b/.test(type)) return refusal(415, 'The request should be JSON.');
      if (!(Number(length) <= LONGEST_BODY)) return refusal(413, 'The request is too large.');
      const body = await textOf(request);
      if (route === 'api/action') return json(await session.act(parseRequest(actionSchema, body)));
      if (route === 'api/preview')
        return json(await session.preview(parseRequest(editSchema, body)));
      if (route === 'api/lines') return json(await session.lines(parseRequest(linesSchema, body)));
    } else if (request.method === 'GET') {
      const { id = '', since, index } = Object.fromEntries(new URLSearchParams(query));
      if (route === '') return pageReply((page ??= renderMarkingPage(session.title)));
      if (route === 'api/class') return json(await session.state(Number(since), signal));
      if (route === 'api/student') return json(await session.student(id));
      if (route === 'api/groups') return json(await session.groups());
      if (route === 'api/report') return json(await session.report());
      const file = route === 'api/file' ? await session.file(id, Number(index)) : undefined;
      const media = file && mediaTypeOf(file);
      // A browser's PDF viewer does not start in a sandbox, and gives a PDF no access to this origin.
      const policy =
        media === 'application/pdf'
          ? "script-src 'none'; frame-ancestors 'self'"
          : `${INERT}; style-src 'unsafe-inline'`;
      if (media) return { type: media, body: file.bytes, policy };
    }
    return refusal(404, 'There is nothing at this address.');
  }

  return {
    url: `http://${LOOPBACK}:${port}/${secret}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function pageReply({ html, script, style }: MarkingPage): Reply {
  const hashOf = (text: string): string => `'sha256-${digestOf(text).toString('base64')}'`;
  const policy = [
    ...["default-src 'none'", `script-src ${hashOf(script)}`, `style-src ${hashOf(style)}`],
    ...["connect-src 'self'", "img-src 'self' data:", "frame-src 'self'"],
    ...["base-uri 'none'", "form-action 'none'", "frame-ancestors 'none'"],
  ].join('; ');
  return { type: 'text/html; charset=utf-8', body: html, policy };
}

function headersOf({ type, policy = INERT }: Reply): OutgoingHttpHeaders {
  return {
    'Content-Type': type,
    'Content-Security-Policy': policy,
    'X-Content-Type-Options': 'nosniff',
    'Cross-Origin-Resource-Policy': 'same-origin',
    // With no-referrer, a browser would send the page's own requests with the origin "null".
    'Referrer-Policy': 'same-origin',
    'Cache-Control': 'no-store',
  };
}

function json(data: unknown): Reply {
  return { type: 'application/json; charset=utf-8', body: JSON.stringify(data) };
}

function refusal(status: number, error: string): Reply {
  return { status, ...json({ error } satisfies Refusal) };
}

function digestOf(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
