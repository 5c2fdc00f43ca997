import { needs } from '../../support/needs';
import { launchBrowser } from '../../vscode/workbench';
import { sitAtTheMarkingPage } from './sitting';

describe('the marking page, in Chromium', function () {
  needs('bubblewrap', 'chromium');
  this.timeout(5 * 60_000);
  sitAtTheMarkingPage(launchBrowser);
});
