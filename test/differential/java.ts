import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { delimiter } from 'node:path';
import { folderWith } from '../support/files';
import { call, type Dialect, type Snippet, type Subject } from './harness';

const CALLER = `public class Caller {
  public static void main(String[] calls) throws Exception {
    for (String call : calls) {
      String[] words = call.split(" ");
      Object[] args = new Object[words.length - 2];
      for (int i = 0; i < args.length; i++) args[i] = Integer.valueOf(words[i + 2]);
      for (var method : Class.forName(words[0]).getDeclaredMethods()) {
        method.setAccessible(true);
        if (method.getName().equals(words[1])) System.out.println(method.invoke(null, args));
      }
    }
  }
}`;

const IMPORTS = 'import java.io.*; import java.nio.file.*; import java.util.*;';

/** A class whose static methods take no arguments and have these bodies. */
function classWith(name: string, bodies: Record<string, string>, top = '') {
  const methods = Object.entries(bodies).map(
    ([method, body]) => `static String ${method}() throws Exception { ${body} }`,
  );
  return {
    [`${name}.java`]: `${IMPORTS}\npublic class ${name} {\n${top}\n${methods.join('\n')}\n}`,
  };
}

const mainOf = (body: string) =>
  `public static void main(String[] args) throws Exception { ${body} }`;

/** Each word is a part, and `a+b` makes both calls in it. */
const partsOf = (owner: string, words: string) =>
  words.split(' ').map((word) => ({ calls: word.split('+').map((name) => call(owner, name)) }));

const SUBJECTS: Subject[] = [
  {
    name: 'settings of the JDK that one class changes and another reads',
    files: {
      ...classWith('Reads', {
        all: `return System.getProperty("mood") + String.format(" %.1f ", 1.5) + new Date(0);`,
      }),
      ...classWith('Changes', {
        property: 'return "" + System.setProperty("mood", "wild");',
        locale: 'Locale.setDefault(Locale.Category.FORMAT, Locale.GERMANY); return Reads.all();',
        zone: 'TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo")); return Reads.all();',
        security: `String was = java.security.Security.getProperty("mine");
          java.security.Security.setProperty("mine", "set"); return "" + was;`,
        thread: 'return new Thread().getName();',
      }),
    },
    parts: ['property', 'locale', 'zone', 'security', 'security', 'thread', 'thread'].flatMap(
      (name, index) => partsOf('Changes', name).concat(index < 3 ? partsOf('Reads', 'all') : []),
    ),
  },
  {
    name: 'data, resources and its own source',
    files: {
      ...classWith('Shelf', {
        file: 'return Files.readString(Path.of("words.txt"));',
        spoil: `Files.writeString(Path.of("words.txt"), "gone"); new File("data/more.txt").delete(); return file();`,
        stream: 'return new Scanner(Shelf.class.getResourceAsStream("/data/more.txt")).nextLine();',
        url: 'return Files.readString(Path.of(Shelf.class.getResource("words.txt").toURI()));',
        absent: 'return "" + Shelf.class.getResource("nothing.txt");',
        own: 'return Files.readAllLines(Path.of("Shelf.java")).get(1) + new File("Shelf.class").isFile();',
      }),
      'words.txt': 'to be',
      'data/more.txt': 'or not',
    },
    parts: partsOf('Shelf', 'file spoil stream+url absent own file'),
  },
  {
    name: 'class loaders',
    files: classWith(
      'Finder',
      {
        system: `Class<?> found = ClassLoader.getSystemClassLoader().loadClass("Finder");
          return (found == Finder.class) + " " + ++calls;`,
        named:
          'return Class.forName("Finder$Inner").getSimpleName() + Finder.class.getClassLoader().getName();',
        resource: 'return "" + (ClassLoader.getSystemResource("Finder.class") != null);',
        cast: 'try { return "" + (Inner) (Object) new Finder(); } catch (ClassCastException e) { return e.getMessage(); }',
        path: `return "" + Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
          .anyMatch(entry -> new File(entry, "Finder.class").exists());`,
      },
      'static int calls; static class Inner {}',
    ),
    parts: partsOf('Finder', 'system system+system named+resource cast path'),
  },
  {
    name: 'a child JVM',
    files: {
      ...classWith(
        'Child',
        {},
        mainOf(`Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(" bye")));
          String line = new BufferedReader(new FileReader(FileDescriptor.in)).readLine();
          System.out.print(line + new Random(7).nextInt(100) + (Math.random() < 1) + Set.of(1, 2).size());
          System.exit(3);`),
      ),
      ...classWith(
        'Parent',
        {
          plain: 'return run("java", "Child");',
          exact: `return run(System.getProperty("java.home") + "/bin/java", "-cp", System.getProperty("java.class.path"), "Child");`,
        },
        `static String run(String... command) throws Exception {
          Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
          try (var input = child.getOutputStream()) { input.write("hi\\n".getBytes()); }
          return new String(child.getInputStream().readAllBytes()) + child.waitFor();
        }`,
      ),
    },
    parts: partsOf('Parent', 'plain exact'),
  },
  {
    name: 'drivers and assertions',
    files: classWith(
      'Root',
      { checked: 'assert false : "never"; return "";', fine: 'return "fine";' },
      mainOf('System.out.println(new Scanner(System.in).nextLine() + args[0]);'),
    ),
    drivers: classWith(
      'Driver',
      {},
      mainOf(
        'Root.main(new String[] {"!"}); assert Root.fine().isEmpty(); System.out.print("unchecked");',
      ),
    ),
    parts: [
      { run: 'Driver.java', stdin: 'one\n' },
      { run: 'Root.java', args: ['?'], stdin: 'two\n' },
      ...partsOf('Root', 'fine+checked fine'),
    ],
  },
  {
    name: 'the order of a HashSet of enums, and identity hashes',
    isArbitrary: true,
    files: classWith(
      'Deck',
      {
        suits: 'return new HashSet<>(List.of(Suit.values())).toString();',
        grouped: `return "" + Arrays.stream(Suit.values()).collect(java.util.stream.Collectors.groupingBy(s -> s)).keySet();`,
        hash: 'return "" + new Object().hashCode();',
      },
      'enum Suit { A, B, C, D, E, F, G, H, I, J, K }',
    ),
    parts: partsOf('Deck', 'suits hash+suits grouped hash suits+grouped+hash suits'),
  },
  {
    name: 'the text of an object that has none',
    isArbitrary: true,
    files: classWith('Blank', { text: 'return ("" + new Blank()).replace("@", " at ");' }),
    parts: partsOf('Blank', 'text text+text text'),
  },
];

const SNIPPETS: Snippet[] = [
  {
    top: 'static List<Integer> seenNTH = new ArrayList<>();',
    body: 'seenNTH.add(n); return seenNTH.toString();',
  },
  {
    top: 'static class LazyNTH { static int count = 10; static { System.out.println("loaded"); } }',
    body: 'return "" + (LazyNTH.count += n);',
  },
  {
    top: 'enum TallyNTH { ONE; int total; }',
    body: 'return "" + (TallyNTH.ONE.total += n);',
  },
  {
    top: 'static Map<String, Integer> countsNTH = new HashMap<>();',
    body: 'countsNTH.merge("k" + n, 1, Integer::sum); return countsNTH.toString();',
  },
  {
    top: 'record SpotNTH(int x, String y) {} static Set<SpotNTH> spotsNTH = new HashSet<>();',
    body: 'spotsNTH.add(new SpotNTH(n, "y")); return spotsNTH.toString();',
  },
  { top: 'static Random diceNTH = new Random(5);', body: 'return "" + diceNTH.nextInt(n + 2);' },
  {
    top: 'static ThreadLocal<Integer> localNTH = ThreadLocal.withInitial(() -> 0);',
    body: 'localNTH.set(localNTH.get() + n); return "" + localNTH.get();',
  },
  { body: 'return "" + System.setProperty("subject.last", "" + n);' },
  {
    body: `String text = String.format("%,.1f", n * 1000.5);
      Locale.setDefault(n % 2 == 0 ? Locale.GERMANY : Locale.US);
      return text;`,
  },
  {
    body: `String text = new Date(0).toString();
      TimeZone.setDefault(TimeZone.getTimeZone("GMT+" + n));
      return text;`,
  },
  {
    body: `var log = java.util.logging.Logger.getGlobal();
      log.addHandler(new java.util.logging.StreamHandler());
      return "" + log.getHandlers().length;`,
  },
  {
    body: `var pool = java.util.concurrent.Executors.newFixedThreadPool(1);
      try { return pool.submit(() -> Thread.currentThread().getName()).get(); } finally { pool.shutdown(); }`,
  },
  {
    body: `try (var out = new java.io.FileWriter("log.txt", true)) { out.write("" + n); }
      return java.nio.file.Files.readString(java.nio.file.Path.of("log.txt"));`,
  },
  {
    body: `String was = "" + new Scanner(System.in).hasNext();
      System.setIn(new java.io.ByteArrayInputStream("x".repeat(n).getBytes()));
      return was;`,
  },
  {
    body: 'String made = new StringBuilder("word").append(n).toString(); return "" + (made.intern() == made);',
  },
  { body: 'System.out.println("checking"); assert n < 8 : n; return "small";' },
];

let caller: string;

function compile(cwd: string) {
  const sources = readdirSync(cwd, { recursive: true }).filter((path) => path.endsWith('.java'));
  execFileSync('javac', ['-J-XX:TieredStopAtLevel=1', '-encoding', 'UTF-8', ...sources], { cwd });
  return cwd;
}

export const dialect: Dialect = {
  language: 'java',
  build: compile,
  programCommand: (file) => ['java', '-ea', file.replace(/\.java$/, '').replaceAll('/', '.')],
  callsCommand(calls) {
    caller ??= compile(folderWith({ 'Caller.java': CALLER }));
    const words = calls.map(({ owner, name, args }) => [owner, name, ...args].join(' '));
    return ['java', '-ea', '-cp', ['.', caller].join(delimiter), 'Caller', ...words];
  },
  assemble: (snippets) => ({
    'Subject.java': `import java.util.*;\n\npublic class Subject {\n${snippets
      .map(
        ({ top, body }, index) =>
          `${top}\nstatic String step${index}(int n) throws Exception {\n${body}\n}\n`,
      )
      .join('\n')}}\n`,
  }),
  subjects: SUBJECTS,
  snippets: SNIPPETS,
};
