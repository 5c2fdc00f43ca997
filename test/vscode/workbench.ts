// VS Code in a browser, in the terms of someone who uses it. Every step waits on what it needs.

import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Locator, type Page } from 'playwright-core';

const { findChromium } = require('../../scripts/programs');

const PATIENCE_MS = 180_000;

export async function until(holds: () => boolean | Promise<boolean>, what = String(holds)) {
  for (const deadline = Date.now() + PATIENCE_MS; !(await holds()); await sleep(100)) {
    if (Date.now() > deadline) throw new Error(`This never came true: ${what}`);
  }
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: findChromium(),
    timeout: PATIENCE_MS,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--no-pings',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

export class Workbench {
  constructor(readonly page: Page) {
    page.setDefaultTimeout(PATIENCE_MS);
  }

  async showFailure({ state }: Mocha.Test) {
    if (state !== 'failed') return;
    const path = join(tmpdir(), `katabook-vscode-failure-${process.pid}.png`);
    await this.page.screenshot({ path });
    console.log(`The editor looked like ${path}`);
  }

  async openFolder(url: string, folder: string) {
    await this.page.goto(`${url}/?folder=${encodeURIComponent(folder)}`);
    await this.page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
    // Until the extension is known, a notebook would open as text.
    await this.search('>', 'Katabook: Start an Exercise…');
    await this.page.keyboard.press('Escape');
  }

  /** Outputs and Markdown cells are drawn in a frame within a frame. */
  get outputs(): Locator {
    return this.page.frameLocator('iframe.webview').frameLocator('#active-frame').locator('body');
  }

  async seeOutput(text: string | RegExp) {
    await this.outputs.getByText(text).first().waitFor();
  }

  async see(selector: string, text: string | RegExp) {
    await this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  async click(selector: string, text: string | RegExp) {
    await this.page.locator(selector, { hasText: text }).first().click();
  }

  async openFile(name: string) {
    await this.search('', name);
    await this.pick(name);
    await this.see('.tab.active', name);
  }

  async command(title: string) {
    await this.search('>', title);
    await this.pick(title);
  }

  async pick(label: string) {
    await this.listed(label).click();
  }

  private listed(label: string): Locator {
    return this.page.locator('.quick-input-list').getByText(label, { exact: true }).first();
  }

  /** Opens the palette until it lists this, since an open one misses a command that is enabled later. */
  private async search(prefix: string, label: string) {
    await until(async () => {
      // The button, since a key may go to a frame.
      await this.page.locator('.command-center-center').click();
      await this.page.locator('.quick-input-box input').fill(prefix + label);
      try {
        await this.listed(label).waitFor({ timeout: 5000 });
        return true;
      } catch {
        await this.page.keyboard.press('Escape');
        return false;
      }
    }, `the palette lists "${label}"`);
  }

  async answer(prompt: string, text: string) {
    await this.see('.quick-input-widget:visible', prompt);
    await this.page.locator('.quick-input-box input').fill(text);
    await this.page.keyboard.press('Enter');
  }

  async toolbar(label: string) {
    await this.click('.notebook-toolbar-container .action-item:visible', label);
  }

  /** A row of the Test Explorer, by the name that a screen reader is given. */
  test(name: string | RegExp): Locator {
    return this.page.locator('.test-explorer').getByRole('treeitem', { name }).first();
  }

  async expand(row: Locator) {
    if ((await row.getAttribute('aria-expanded')) === 'false')
      await row.locator('.monaco-tl-twistie').click();
  }

  /** Clicks a button that a row shows under the pointer. */
  async rowButton(row: Locator, label: string) {
    await row.hover();
    await row.locator(`.action-label[aria-label^="${label}"]`).click();
  }

  async debuggerButton(label: string) {
    await this.page.locator(`.debug-toolbar .action-label[aria-label^="${label}"]`).click();
  }

  /** The debugger's innermost frame, as "function, line 3, File.ts". */
  async seeStop(frame: RegExp) {
    const top = this.page.locator('.debug-call-stack .monaco-list-row[data-index="0"]');
    await top.and(this.page.getByLabel(frame)).waitFor();
  }

  async seeVariable(text: string | RegExp) {
    await this.see('.debug-variables .monaco-list-row', text);
  }

  async runCell(line: string) {
    await this.click('.cell-editor-container .view-line', line);
    await this.command('Notebook: Execute Cell');
  }

  /** Replaces the text of the editor that shows this file, and does not save. */
  async retype(name: string, text: string) {
    await this.page.locator(`.monaco-editor[data-uri$="/${name}"] .view-lines`).click();
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.insertText(text);
    await this.see('.tab.dirty', name);
  }
}
