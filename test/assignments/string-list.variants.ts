import { editing, type Variants } from './variant';

const java = editing('java', 'FixdLenStringList.java');
const ts = editing('typescript', 'FixdLenStringList.ts');
const py = editing('python', 'fixd_len_string_list.py');

const JAVA_FOUND = 'return strings.contains(key);';
const JAVA_INDEX = 'random.nextInt(strings.size())';
const TS_FOUND = 'this.strings.includes(key)';
const TS_INDEX = 'Math.floor(Math.random() * this.strings.length)';
const PY_FOUND = 'return key in self._strings';
const PY_INDEX = 'random.randrange(len(self._strings))';
const PY_REMOVE = 'return self._strings.pop(index)';

const quick = true;
const random = { losesOnly: ['Random choice'] };

// prettier-ignore
export const variants: Variants = {
  right: [
    { name: 'an array in a package, with prints and an uneven choice', language: 'java', folder: 'java-array', quick },
    java('a generator seeded by the clock', JAVA_INDEX, 'new Random(System.currentTimeMillis()).nextInt(strings.size())'),
    java("the thread's generator", JAVA_INDEX, 'java.util.concurrent.ThreadLocalRandom.current().nextInt(strings.size())'),
    java('a shuffled copy', /int index[^]*remove\(index\);/, 'List<String> copy = new ArrayList<>(strings); java.util.Collections.shuffle(copy); strings.remove(copy.get(0)); return copy.get(0);'),
    java('no client, and a screenshot', 'new ArrayList<>()', 'new java.util.Vector<>()', { files: { 'FixdLenStringListClient.java': null, 'run.png': 'PNG' } }),
    java('a client that does not compile', 'new Random()', 'new java.security.SecureRandom()', { files: { 'FixdLenStringListClient.java': 'class FixdLenStringListClient { int x = ; }' } }),
    { name: 'a Set behind a default export', language: 'typescript', folder: 'typescript-set', quick },
    { name: 'one joined string, in JavaScript', language: 'typescript', folder: 'javascript-joined' },
    ts('a rounded index', TS_INDEX, 'Math.round(Math.random() * (this.strings.length - 1))'),
    { name: 'a subclass of list, with an unguarded demo', language: 'python', folder: 'python-subclass', quick },
    py('a generator of its own', PY_INDEX, 'random.Random().randint(0, len(self._strings) - 1)'),
    py('seeding from the system each time', 'index = ', 'random.seed()\n        index = '),
  ],
  wrong: [
    java('ignoring case', JAVA_FOUND, 'return strings.stream().anyMatch(key::equalsIgnoreCase);'),
    java('comparing hash codes', JAVA_FOUND, 'return strings.stream().anyMatch(s -> s.hashCode() == key.hashCode());', { losesOnly: ['Equal strings'] }),
    java('a search that stops at the first entry', JAVA_FOUND, 'for (String s : strings) return s.equals(key); return false;'),
    java('a search that skips the first entry', JAVA_FOUND, 'return strings.indexOf(key) > 0;'),
    java('a search that skips the last entry', JAVA_FOUND, 'for (int i = 0; i < strings.size() - 1; i++) if (strings.get(i).equals(key)) return true; return false;'),
    java('== for duplicates alone', '!found(entry)', 'strings.stream().noneMatch(s -> s == entry)', { losesOnly: ['Equal strings'] }),
    java('a static list', 'private final List', 'private static final List'),
    java('a static length', 'private final int', 'private static int', { losesOnly: ['Long use'] }),
    java('a fixed seed', 'new Random()', 'new Random(42)', random),
    java('a shared generator with a fixed seed', 'final Random random = new Random()', 'static Random random = new Random(42)', { ...random, quick }),
    java('a bound that is one too small', JAVA_INDEX, 'random.nextInt(strings.size() - 1)'),
    java('a bound that is one too large', JAVA_INDEX, 'random.nextInt(strings.size() + 1)'),
    java('the string length as the bound', JAVA_INDEX, 'random.nextInt(stringLength)'),
    java('only the first ten', JAVA_INDEX, 'random.nextInt(10) % strings.size()', random),
    java('the size for the length', 'return stringLength;', 'return strings.size();'),
    java('room for a thousand', '!found(entry)', '!found(entry) && strings.size() < 1000', { losesOnly: ['Long use'] }),
    java('|| for &&', '&& !found', '|| !found'),
    java('a removal that does not compile', JAVA_INDEX, 'random.nextInt(strings.length)'),
    ts('adding at the front', 'strings.push(', 'strings.unshift('),
    ts('keeping the list sorted', 'push(entry);', 'push(entry); this.strings.sort();'),
    ts('allowing longer strings', 'length === this', 'length >= this'),
    ts('allowing shorter strings', 'length === this', 'length <= this'),
    ts('allowing the empty string', 'entry.length === this.stringLength', '(!entry || entry.length === this.stringLength)'),
    ts('finding a prefix', TS_FOUND, 'this.strings.some((s) => s.startsWith(key))'),
    ts('searching the joined text', TS_FOUND, "key.length === this.stringLength && this.strings.join('').includes(key)"),
    ts('the in operator', TS_FOUND, 'key in this.strings'),
    ts('splicing off the whole tail', 'splice(index, 1)', 'splice(index)'),
    ts('leaving a hole', 'this.strings.splice(index, 1)', 'delete this.strings[index]'),
    ts('filling the gap with the last entry', 'this.strings.splice(index, 1)', 'this.strings[index] = this.strings.at(-1); this.strings.pop()', { quick }),
    ts('returning an array', /splice\(index, 1\);\s+return entry/, 'splice(index, 1); return [entry]'),
    ts('never the first', TS_INDEX, 'Math.ceil(Math.random() * (this.strings.length - 1))', random),
    ts('always the last', TS_INDEX, 'this.strings.length - 1', random),
    ts('only the ends', TS_INDEX, 'Math.random() < 0.5 ? 0 : this.strings.length - 1', random),
    ts('one random number a list', TS_INDEX, 'Math.floor((this.luck ??= Math.random()) * this.strings.length)', random),
    py('is for ==', PY_FOUND, 'return any(entry is key for entry in self._strings)', { losesOnly: ['Equal strings'], quick }),
    py('None for False', PY_FOUND, 'if key in self._strings:\n            return True', { losesOnly: ['Finding'] }),
    py('counting from 1', 'self._strings[x]', 'self._strings[x - 1]'),
    py('a list shared by the class', /( {4}def __init__[^]*?)\n {8}self._strings: .*/, '    _strings = []\n\n$1'),
    py('lower-casing entries', 'append(entry)', 'append(entry.lower())'),
    py('trimming before the length check', 'len(entry)', 'len(entry.strip())'),
    py('raising for a refused string', 'append(entry)', 'append(entry)\n        else:\n            raise ValueError(entry)'),
    py('moving a duplicate to the end', 'if len(entry)', 'if entry in self._strings:\n            self._strings.remove(entry)\n        if len(entry)'),
    py('checking only the last for a duplicate', 'not self.found(entry)', 'entry not in self._strings[-1:]'),
    py('shuffling the list itself', PY_REMOVE, 'random.shuffle(self._strings)\n        return self._strings.pop()'),
    py('removing one and returning another', PY_REMOVE, 'entry = self._strings[index]\n        self._strings.pop()\n        return entry'),
    py('returning nothing', PY_REMOVE, 'self._strings.pop(index)'),
    py('randint up to the size', PY_INDEX, 'random.randint(0, len(self._strings))'),
    py('a fixed seed', 'import random', 'import random\nrandom.seed(1)', random),
    py('a misspelled method', 'def get_string_length', 'def get_length'),
  ],
};
