// Starting a JVM for each part is slow, so parts share one, each with a new class loader, as long as
// the code cannot tell that from a new JVM. Nothing is ever put back. There are three exceptions:
// - A class that refers to anything of the JDK's that is not listed here may change the JVM, so the
//   JVM that loaded it is not used again.
// - Code that can observe what even harmless parts leave behind gets a new JVM for each part.
// - Code that looks at class loaders is also loaded by the JVM's own, so only once in each JVM.

import { ConstantPool } from './bytecode/constant-pool';
import { HOOK_PACKAGE } from './bytecode/hooks';
import { FRAMEWORK_NAME } from './junit/components';

/** By package, the classes of which every member is allowed, but for those in NEVER. */
const CLASSES = {
  'java/lang': `Object String StringBuilder StringBuffer CharSequence Appendable Boolean Byte Character
    Short Integer Long Float Double Number Math StrictMath Enum Record Comparable Iterable Runnable
    AutoCloseable Throwable StackTraceElement`,
  'java/util': `(Abstract)?(Collection|List|SequentialList|Set|Map|Queue) Deque ArrayDeque ArrayList
    LinkedList Vector Stack PriorityQueue (Linked)?Hash(Map|Set) Hashtable Enum(Map|Set) BitSet
    (Tree|Sorted|Navigable|Sequenced)(Map|Set|Collection) (List|Primitive)?Iterator Enumeration
    Spliterators? Arrays Collections Objects Comparator Optional(Int|Long|Double)? \\w+SummaryStatistics
    Scanner Formatter StringJoiner StringTokenizer Random SplittableRandom UUID Base64 Date
    (Gregorian)?Calendar`,
  'java/util/concurrent': 'ThreadLocalRandom TimeUnit Callable ConcurrentHashMap',
  'java/util/(function|stream|regex|random|concurrent/atomic)': '\\w+',
  'java/(math|text|time|time/format|time/temporal)': '\\w+',
  'java/io': `(Buffered|ByteArray|Data|File|Filter)?(In|Out)putStream PrintStream PrintWriter Console File
    (Buffered|CharArray|File|String|InputStream|OutputStream)?(Reader|Writer) StreamTokenizer Closeable`,
  'java/nio/(file|charset)': 'Files Paths? Standard\\w+ Charset',
  'java/lang/reflect': 'Array Modifier Member Field Parameter \\w*Type',
  'java/awt': 'Color Point Dimension Rectangle',
  // What javac itself refers to.
  'java/lang/(invoke|runtime|constant)': `LambdaMetafactory StringConcatFactory ConstantBootstraps
    ObjectMethods SwitchBootstraps ExactConversionsSupport ClassDesc`,
  'java/[\\w/]+': '\\w*(Exception|Error)',
};

const INSPECTING = 'get(Name|Modifiers|DeclaringClass|\\w*(Types?|Count|Annotations?)) is\\w+';

/** By class, the members that are allowed. */
const MEMBERS = {
  // Each part has new standard streams.
  'java/lang/System': `in out err set(In|Out|Err) console exit arraycopy lineSeparator getProperty getenv
    currentTimeMillis nanoTime`,
  'java/lang/Runtime': 'getRuntime exit halt availableProcessors',
  'java/lang/Thread': 'sleep currentThread interrupt interrupted',
  'java/lang/IO': 'print println',
  'java/lang/Class': `${INSPECTING} get(Simple|Canonical|Type)Name getSuperclass getInterfaces cast toString
    get(Declared)?(Field|Method|Constructor)s? getResource(AsStream)? desiredAssertionStatus`,
  'java/lang/reflect/(Method|Constructor)': `${INSPECTING} setAccessible toString`,
  'java/util/Locale': '[A-Z_]+ <init> of forLanguageTag getDefault',
};

const NEVER = /\.(parallel\w*|intern|deleteOnExit)$/;
/** Counters and memory. The compiler finds the other ways to an identity hash: see IdentityHashes.java. */
const READS_HISTORY =
  /\/(Identity|Weak)HashMap\.|\/management\/|Thread\.(getId|threadId)$|\.(identityHashCode|intern|(free|total)Memory)$/;
/** Properties that the JDK reads only once. */
const EARLY_PROPERTY = /^(user\.timezone|java\.locale\.\w+)$/;
/** A library comes without sources, so the types of its keys are unknown. */
const HASHING =
  /\/(Concurrent)?Hash(Map|Set|table)\.<init>$|\.(hash|hashCode|to\w*(Set|Map)|groupingBy\w*)$/;
/** The exception names the class loader in its message. */
const NAMES_LOADER = /java\/\w+\/(\w*ClassLoader|ProtectionDomain|Module|ClassCastException)\b/;
const STARTS_PROCESS = /^java\/lang\/(ProcessBuilder\.|Runtime\.exec$)/;

const anyOf = (words: string): string => `(${words.trim().split(/\s+/).join('|')})`;
const ALLOWED = new RegExp(
  [
    ...Object.entries(CLASSES).map(([home, names]) => `^${home}/${anyOf(names)}[$.]`),
    ...Object.entries(MEMBERS).map(([owner, names]) => `^${owner}\\.${anyOf(names)}$`),
    // An array's own methods, and the stubs and counters that the build put in.
    `^\\[|(^|/)${HOOK_PACKAGE}`,
  ].join('|'),
);

/** Class files by their internal names, such as `java/util/Map$Entry`. */
export interface ClassFiles {
  built: Map<string, Uint8Array>;
  library?: Map<string, Uint8Array>;
  /** By qualified name, the classes of JUnit, where the agent will hold it. */
  framework?: Record<string, unknown>;
}

export interface JvmUse {
  /** The binary names of the classes that leave the JVM as they found it. */
  harmless: string[];
  readsHistory: boolean;
  needsSystemLoader: boolean;
  startsProcess: boolean;
}

/** Looks at the built classes, and at those of the libraries that they lead to. */
export function jvmUseOf({ built, library, framework }: ClassFiles): JvmUse {
  const qualified = (name: string): string => name.replace(/\$.*/, '').replaceAll('/', '.');
  const isJUnit = (name: string): boolean => !!framework && qualified(name) in framework;
  const isOfJdk = (name: string): boolean =>
    !built.has(name) && !library?.has(name) && !isJUnit(name);
  const use: JvmUse = {
    harmless: [],
    readsHistory: false,
    needsSystemLoader: false,
    startsProcess: false,
  };
  const reached = new Set(built.keys());
  for (const name of reached) {
    const pool = new ConstantPool(Buffer.from(built.get(name) ?? library!.get(name)!));
    for (const other of pool.classNames()) {
      if (library?.has(other) && !isJUnit(other)) reached.add(other);
    }
    const texts = pool.texts();
    const members = pool.members();
    const all = members.map(({ owner, name }) => `${owner}.${name}`);
    const ofJdk = all.filter((_, index) => isOfJdk(members[index]!.owner));
    const refersTo = (pattern: RegExp): boolean => ofJdk.some((one) => pattern.test(one));

    // A subclass inherits the members in NEVER, and a finalizer may run during a later part.
    const isUnlisted =
      ofJdk.some((one) => !ALLOWED.test(one)) || all.some((one) => NEVER.test(one));
    if (!isUnlisted && !texts.includes('finalize')) use.harmless.push(name.replaceAll('/', '.'));
    use.readsHistory ||=
      refersTo(READS_HISTORY) ||
      (!built.has(name) && refersTo(HASHING)) ||
      texts.some((text) => EARLY_PROPERTY.test(text));
    // The agent leaves a class in one of JUnit's packages to the JVM's own loader.
    use.needsSystemLoader ||=
      texts.some((text) => NAMES_LOADER.test(text)) ||
      (!!framework && FRAMEWORK_NAME.test(qualified(name)));
    use.startsProcess ||= refersTo(STARTS_PROCESS);
  }
  return use;
}
