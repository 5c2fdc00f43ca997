import type { Result } from '../model/result';
import { renderResult as renderForTerminal } from '../reports/terminal';

/** For `renderResult`. */
export interface RenderOptions {
  /** In columns; 80 by default. */
  width?: number;
  /** Uses a terminal's colours. */
  color?: boolean;
}

/** The scored table and what went wrong, as `check` prints them. It is for people, and its wording may change. */
export function renderResult(result: Result, options: RenderOptions = {}): string {
  const { width = 80, color = false } = options;
  return renderForTerminal(result, { width, color });
}
