// IPython's own syntax as plain Python, line for line. agent/ipython.py carries out what is left.

/** They only measure or hide the code that they are given. */
const WRAPPERS = ['time', 'prun', 'capture'];
const CELL_MAGICS = ['writefile', 'file', 'bash', 'sh'];
const LINE_MAGICS = ['cd', 'pwd', 'env', 'set_env', 'run'];
const SHELL_ALIASES = ['mkdir', 'cp', 'mv', 'rm', 'rmdir', 'cat', 'ls'];
/** Grading has the exercise's packages, and no network. */
const FETCHES =
  /^\s*(sudo\s+)?(\S+\s+-m\s+)?(pip[\d.]*|uv|conda|mamba|apt(-get)?|wget|curl|gdown|git\s+clone|jupyter)\b/;
/** What IPython takes for a magic even without its `%`. */
const AUTOMAGIC =
  /^((pip|conda) +[a-z-]|(cd|mkdir|cat|ls|matplotlib) +[\w~/"']|cd +\.\.|(ls|pwd)$)/;
const ESCAPE = /^(\s*)([\w.,[\] ]+=\s*)?(!!|!(?!=)|%(?=[a-z]))(.*)$/is;
const HELP = /^\s*(\?{1,2}%{0,2}[\w.*]*|%{0,2}[\w.*]+\?{1,2})\s*$/;
/** A path in Colab's working folder or in a mounted Drive, where a student has put the course's data. */
const COLAB_PATH =
  /(?<=["'])\/content\/(?:g?drive\/My ?Drive(?:\/[^"'\n]*)?|[^"'\n]+\.(?:[ct]sv|txt|json|xlsx?|dat|np[yz]|parquet))(?=["'])/g;
const PYLAB = 'from pylab import *; import numpy as np, matplotlib.pyplot as plt';
const TOKEN = /\\.?|#.*|"""|'''|["'()[\]{}]/gs;

export function plainCell(source: string): string {
  const lines = unindented(source.replace(COLAB_PATH, localPath).split('\n'));
  const start = lines.findIndex((line) => line.trim() !== '');
  const [, magic = '', args = ''] = /^%%(\w+)\s*(.*)/.exec(lines[start] ?? '') ?? [];
  if (WRAPPERS.includes(magic)) {
    lines[start] = `# ${lines[start]}`;
  } else if (magic) {
    const body = lines.slice(start + 1);
    const kept = magic.endsWith('sh') ? body.filter((line) => !FETCHES.test(line)) : body;
    const comments = lines.map((line) => `# ${line}`);
    if (CELL_MAGICS.includes(magic))
      comments[start] = call('run_cell_magic', magic, args, `${kept.join('\n').trimEnd()}\n`);
    return comments.join('\n');
  }

  const reader = new StatementReader();
  for (let index = 0; index < lines.length; index++) {
    let line = lines[index] as string;
    if (reader.isBetweenStatements) {
      if (AUTOMAGIC.test(line) && (lines.length === start + 1 || FETCHES.test(line)))
        line = `%${line}`;
      const at = index;
      while (ESCAPE.test(line) && line.endsWith('\\') && index + 1 < lines.length) {
        line = `${line.slice(0, -1)} ${lines[++index]}`;
        lines[index] = '';
      }
      lines[at] = line = plainLine(line);
    }
    reader.read(line);
  }
  return lines.join('\n');
}

/** Of a path in a Drive only the file's name is kept, since the folders there are the student's own. */
function localPath(path: string): string {
  if (!/^\/content\/g?drive\//.test(path)) return path.replace('/content', '.');
  return `.${/\/([^/]*\.\w+)?$/.exec(path)?.[0] ?? ''}`;
}

/** IPython takes the first line's indentation, or its pasted prompt, off every line. */
function unindented(lines: string[]): string[] {
  const first = lines.find((line) => line.trim() !== '') ?? '';
  if (first.startsWith('>>> ')) return lines.map((line) => line.replace(/^(>>>|\.\.\.)( |$)/, ''));
  const indent = /^[ \t]*/.exec(first)?.[0] ?? '';
  return lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line));
}

function plainLine(line: string): string {
  if (HELP.test(line)) return line.replace(/\S/, 'pass  # $&');
  const [, indent, target = '', escape, rest = ''] = ESCAPE.exec(line) ?? [];
  if (escape === undefined) return line;
  const [, name = '', args = ''] = escape === '%' ? (/^(\w+)\s*(.*)/s.exec(rest) ?? []) : [];
  const isShell = escape !== '%' || SHELL_ALIASES.includes(name);

  let code = `${target ? 'None' : 'pass'}  # ${escape}${rest}`;
  if (WRAPPERS.includes(name) && args !== '') code = args;
  else if (name === 'pylab') code = PYLAB;
  else if (LINE_MAGICS.includes(name)) code = call('run_line_magic', name, args);
  else if (isShell && !FETCHES.test(rest)) code = call(target ? 'getoutput' : 'system', rest);
  return indent + target + code;
}

function call(method: string, ...args: string[]): string {
  return `get_ipython().${method}(${args.map((arg) => JSON.stringify(arg)).join(', ')})`;
}

/** Follows brackets and strings, inside which a line may well start with `%` or `!`. */
class StatementReader {
  private depth = 0;
  private quote = '';
  private isContinued = false;

  get isBetweenStatements(): boolean {
    return this.depth === 0 && this.quote === '' && !this.isContinued;
  }

  read(line: string): void {
    this.isContinued = false;
    TOKEN.lastIndex = 0;
    for (let match; (match = TOKEN.exec(line));) {
      const [token] = match;
      if (token === '\\') this.isContinued = true;
      else if (this.quote !== '') {
        const closes = token.startsWith(this.quote);
        if (!token.startsWith('\\'))
          TOKEN.lastIndex = match.index + (closes ? this.quote.length : 1);
        if (closes) this.quote = '';
      } else if (/^["']/.test(token)) this.quote = token;
      else if ('([{'.includes(token)) this.depth++;
      else if (')]}'.includes(token)) this.depth = Math.max(0, this.depth - 1);
    }
    if (this.quote.length === 1 && !this.isContinued) this.quote = '';
  }
}
