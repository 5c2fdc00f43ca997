// Playwright drives only its own build of Firefox, so this uses Puppeteer.

import puppeteer from 'puppeteer-core';
import { needs } from '../../support/needs';
import { sitAtTheMarkingPage } from './sitting';

const { findFirefox } = require('../../../scripts/programs');

describe('the marking page, in Firefox', function () {
  needs('bubblewrap', 'firefox');
  this.timeout(5 * 60_000);
  sitAtTheMarkingPage(() =>
    puppeteer.launch({
      browser: 'firefox',
      executablePath: findFirefox(),
      timeout: 3 * 60_000,
      defaultViewport: { width: 1280, height: 720 },
      extraPrefsFirefox: { 'network.dns.disabled': true },
    }),
  );
});
