// The set-up of a suite that drives a real VS Code. Its tests run in order, and each goes on from
// where the last one left the editor.

import type { Browser } from 'playwright-core';
import { needs } from '../support/needs';
import { startCodeServer } from './code-server';
import { launchBrowser, Workbench } from './workbench';

export type Server = Awaited<ReturnType<typeof startCodeServer>>;

/** Gives a function for `before`, which opens a folder. `under` is a command that runs the server. */
export function useEditor(suite: Mocha.Suite) {
  needs('chromium', 'ps', 'code-server');
  suite.timeout(600_000).bail(true);
  let server: Server, browser: Browser, code: Workbench;

  afterEach(function () {
    return code.showFailure(this.currentTest);
  });

  after(async () => {
    try {
      await browser?.close();
    } finally {
      await server?.stop();
    }
  });

  return async (folder: string, { width = 1500, height = 1000, under = [] } = {}) => {
    server = await startCodeServer(under);
    browser = await launchBrowser();
    code = new Workbench(await browser.newPage({ viewport: { width, height } }));
    await code.openFolder(server.url, folder);
    return { server, code };
  };
}
