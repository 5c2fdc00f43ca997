// Draws scored tables and failures. It runs in the notebook's web view.

import type { ActivationFunction } from 'vscode-notebook-renderer';
import feedback from '../../graders/reports/html/feedback.css';
import page from '../../graders/reports/html/page.css';
import type { Click, Report } from '../report';
import { link, linkPlaces } from './links';
import theme from './theme.css';

export const activate: ActivationFunction = (context) => {
  const styles = new CSSStyleSheet();
  styles.replaceSync(page + feedback + theme);
  return {
    renderOutputItem(item, element): void {
      const {
        remark,
        quoted,
        html = '',
        places = [],
        parts = [],
        ...report
      } = item.json() as Report;
      const send = (click: Click): void => context.postMessage?.(click);
      // The pages' styles are written for a whole document, and must not reach the other cells.
      const host = document.createElement('div');
      const shadow = host.attachShadow({ mode: 'open' });
      shadow.adoptedStyleSheets = [styles];
      shadow.innerHTML = html;
      linkPlaces(shadow, places, (open) => send({ open }));
      for (const [index, part] of [...shadow.querySelectorAll('.part')].entries()) {
        const debug = parts[index];
        if (!debug) continue;
        const button = link('Debug', () => send({ debug }));
        button.classList.add('debug');
        button.ariaLabel = button.title = `Debug ${debug.case}, part ${debug.part}`;
        part.prepend(button);
      }
      if (remark !== undefined) shadow.append(block('remark quiet prose', remark));
      if (quoted !== undefined) shadow.append(block('code quiet', quoted || '(nothing)'));
      if (report.offersStart)
        shadow.append(link('Start the exercise', () => send({ start: true })));
      host.classList.toggle('outdated', report.isOutdated === true);
      element.replaceChildren(host);
    },
  };
};

function block(className: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement('div'), { className, textContent });
}
