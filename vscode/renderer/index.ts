// Draws scored tables and failures. It runs in the notebook's web view.

import type { ActivationFunction } from 'vscode-notebook-renderer';
import feedback from '../../graders/reports/html/feedback.css';
import page from '../../graders/reports/html/page.css';
import type { Report } from '../report';
import { linkPlaces } from './links';
import theme from './theme.css';

export const activate: ActivationFunction = (context) => {
  const styles = new CSSStyleSheet();
  styles.replaceSync(page + feedback + theme);
  return {
    renderOutputItem(item, element): void {
      const { remark, quoted, html = '', places = [] } = item.json() as Report;
      // The pages' styles are written for a whole document, and must not reach the other cells.
      const host = document.createElement('div');
      const shadow = host.attachShadow({ mode: 'open' });
      shadow.adoptedStyleSheets = [styles];
      shadow.innerHTML = html;
      linkPlaces(shadow, places, (place) => context.postMessage?.(place));
      if (remark !== undefined) shadow.append(block('remark quiet prose', remark));
      if (quoted !== undefined) shadow.append(block('code quiet', quoted || '(nothing)'));
      element.replaceChildren(host);
    },
  };
};

function block(className: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement('div'), { className, textContent });
}
