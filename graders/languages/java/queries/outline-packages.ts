// A wildcard import does not say what it brings in. Without these lists, `String` in a file with
// `import java.util.*` could be taken for a class of java.util.
const CLASSES = {
  'java.lang': `
    AbstractMethodError Appendable ArithmeticException ArrayIndexOutOfBoundsException
    ArrayStoreException AssertionError AutoCloseable Boolean BootstrapMethodError Byte
    CharSequence Character Class ClassCastException ClassCircularityError ClassFormatError
    ClassLoader ClassNotFoundException ClassValue CloneNotSupportedException Cloneable Comparable
    Compiler Deprecated Double Enum EnumConstantNotPresentException Error Exception
    ExceptionInInitializerError Float FunctionalInterface IO IllegalAccessError
    IllegalAccessException IllegalArgumentException IllegalCallerException
    IllegalMonitorStateException IllegalStateException IllegalThreadStateException
    IncompatibleClassChangeError IndexOutOfBoundsException InheritableThreadLocal
    InstantiationError InstantiationException Integer InternalError InterruptedException Iterable
    LayerInstantiationException LinkageError Long MatchException Math Module ModuleLayer
    NegativeArraySizeException NoClassDefFoundError NoSuchFieldError NoSuchFieldException
    NoSuchMethodError NoSuchMethodException NullPointerException Number NumberFormatException
    Object OutOfMemoryError Override Package Process ProcessBuilder ProcessHandle Readable Record
    ReflectiveOperationException Runnable Runtime RuntimeException RuntimePermission SafeVarargs
    ScopedValue SecurityException SecurityManager Short StackOverflowError StackTraceElement
    StackWalker StrictMath String StringBuffer StringBuilder StringIndexOutOfBoundsException
    SuppressWarnings System Thread ThreadDeath ThreadGroup ThreadLocal Throwable
    TypeNotPresentException UnknownError UnsatisfiedLinkError UnsupportedClassVersionError
    UnsupportedOperationException VerifyError VirtualMachineError Void WrongThreadException`,
  'java.util': `
    AbstractCollection AbstractList AbstractMap AbstractQueue AbstractSequentialList AbstractSet
    ArrayDeque ArrayList Arrays Base64 BitSet Calendar Collection Collections Comparator
    ConcurrentModificationException Currency Date Deque Dictionary DoubleSummaryStatistics
    DuplicateFormatFlagsException EmptyStackException EnumMap EnumSet Enumeration EventListener
    EventListenerProxy EventObject FormatFlagsConversionMismatchException Formattable
    FormattableFlags Formatter FormatterClosedException GregorianCalendar HashMap HashSet
    Hashtable HexFormat IdentityHashMap IllegalFormatCodePointException
    IllegalFormatConversionException IllegalFormatException IllegalFormatFlagsException
    IllegalFormatPrecisionException IllegalFormatWidthException IllformedLocaleException
    InputMismatchException IntSummaryStatistics InvalidPropertiesFormatException Iterator
    LinkedHashMap LinkedHashSet LinkedList List ListIterator ListResourceBundle Locale
    LongSummaryStatistics Map MissingFormatArgumentException MissingFormatWidthException
    MissingResourceException NavigableMap NavigableSet NoSuchElementException Objects Observable
    Observer Optional OptionalDouble OptionalInt OptionalLong PrimitiveIterator PriorityQueue
    Properties PropertyPermission PropertyResourceBundle Queue Random RandomAccess ResourceBundle
    Scanner SequencedCollection SequencedMap SequencedSet ServiceConfigurationError ServiceLoader
    Set SimpleTimeZone SortedMap SortedSet Spliterator Spliterators SplittableRandom Stack
    StringJoiner StringTokenizer TimeZone Timer TimerTask TooManyListenersException TreeMap
    TreeSet UUID UnknownFormatConversionException UnknownFormatFlagsException Vector WeakHashMap`,
  'java.util.function': `
    BiConsumer BiFunction BiPredicate BinaryOperator BooleanSupplier Consumer DoubleBinaryOperator
    DoubleConsumer DoubleFunction DoublePredicate DoubleSupplier DoubleToIntFunction
    DoubleToLongFunction DoubleUnaryOperator Function IntBinaryOperator IntConsumer IntFunction
    IntPredicate IntSupplier IntToDoubleFunction IntToLongFunction IntUnaryOperator
    LongBinaryOperator LongConsumer LongFunction LongPredicate LongSupplier LongToDoubleFunction
    LongToIntFunction LongUnaryOperator ObjDoubleConsumer ObjIntConsumer ObjLongConsumer Predicate
    Supplier ToDoubleBiFunction ToDoubleFunction ToIntBiFunction ToIntFunction ToLongBiFunction
    ToLongFunction UnaryOperator`,
  'java.util.regex': `
    MatchResult Matcher Pattern PatternSyntaxException`,
  'java.util.stream': `
    BaseStream Collector Collectors DoubleStream Gatherer Gatherers IntStream LongStream Stream
    StreamSupport`,
  'java.io': `
    BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream
    ByteArrayOutputStream CharArrayReader CharArrayWriter CharConversionException Closeable
    Console DataInput DataInputStream DataOutput DataOutputStream EOFException Externalizable File
    FileDescriptor FileFilter FileInputStream FileNotFoundException FileOutputStream
    FilePermission FileReader FileWriter FilenameFilter FilterInputStream FilterOutputStream
    FilterReader FilterWriter Flushable IOError IOException InputStream InputStreamReader
    InterruptedIOException InvalidClassException InvalidObjectException LineNumberInputStream
    LineNumberReader NotActiveException NotSerializableException ObjectInput ObjectInputFilter
    ObjectInputStream ObjectInputValidation ObjectOutput ObjectOutputStream ObjectStreamClass
    ObjectStreamConstants ObjectStreamException ObjectStreamField OptionalDataException
    OutputStream OutputStreamWriter PipedInputStream PipedOutputStream PipedReader PipedWriter
    PrintStream PrintWriter PushbackInputStream PushbackReader RandomAccessFile Reader
    SequenceInputStream Serial Serializable SerializablePermission StreamCorruptedException
    StreamTokenizer StringBufferInputStream StringReader StringWriter SyncFailedException
    UTFDataFormatException UncheckedIOException UnsupportedEncodingException WriteAbortedException
    Writer`,
  'java.math': `
    BigDecimal BigInteger MathContext RoundingMode`,
};

/** The public classes of the packages that students import most. */
export const KNOWN_PACKAGES: ReadonlyMap<string, ReadonlySet<string>> = new Map(
  Object.entries(CLASSES).map(([name, classes]) => [name, new Set(classes.trim().split(/\s+/))]),
);

/** The packages of `import module java.base` that a course may have a rule about. */
export const JAVA_BASE = [
  ...KNOWN_PACKAGES.keys(),
  ...['java.lang.reflect', 'java.net', 'java.nio.file', 'java.security', 'java.text', 'java.time'],
  ...['java.util.concurrent', 'java.util.concurrent.atomic', 'java.util.concurrent.locks'],
];
