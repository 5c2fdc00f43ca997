// What the student's classes reach in place of the JDK's own. Each value names a class in
// agent/hooks/ or overloads.ts. A key ends in a descriptor's start where only some overloads are meant.

const OBJECT = 'Ljava/lang/Object;';

export const HOOK_PACKAGE = 'katabook/agent/hooks/';

export const HOOKS = {
  /** The hook has a static method of the same name and descriptor. */
  staticMethods: {
    'java/lang/Math.random(': 'Chance',
    'java/lang/StrictMath.random(': 'Chance',
    'java/util/Collections.shuffle(Ljava/util/List;)': 'Chance',
    'java/util/UUID.randomUUID(': 'Chance',
    'java/util/random/RandomGenerator.getDefault(': 'Chance',
    'java/util/random/RandomGenerator.of(': 'Chance',
    'java/security/SecureRandom.getInstanceStrong(': 'Chance',
    'java/lang/System.exit(': 'Exits',
    'java/lang/System.console(': 'Console',
    'java/nio/file/Files.newInputStream(': 'StandardStreams',
    'java/nio/file/Files.newBufferedReader(': 'StandardStreams',
    'java/nio/file/Files.readAllBytes(': 'StandardStreams',
    'java/nio/file/Files.readAllLines(': 'StandardStreams',
    'java/nio/file/Files.readString(': 'StandardStreams',
    'java/nio/file/Files.lines(': 'StandardStreams',
    [`java/util/Set.of(${OBJECT}${OBJECT}`]: 'SetOf',
    'java/util/Set.of([': 'OrderedSets',
    'java/util/Set.copyOf(': 'OrderedSets',
    [`java/util/Map.of(${OBJECT}${OBJECT}${OBJECT}`]: 'MapOf',
    'java/util/Map.ofEntries(': 'OrderedMaps',
    'java/util/Map.copyOf(': 'OrderedMaps',
    'java/util/stream/Collectors.toUnmodifiableSet(': 'OrderedSets',
    'java/util/stream/Collectors.toUnmodifiableMap(': 'OrderedMaps',
  },

  /** The hook's static method takes the receiver first, as the owner or as the type given. */
  instanceMethods: {
    'java/lang/Runtime.exit(': 'Exits',
    'java/lang/Runtime.halt(': 'Exits',
    'java/lang/Runtime.addShutdownHook(': 'Exits',
    'java/lang/Runtime.removeShutdownHook(': 'Exits',
    'java/lang/ProcessBuilder.start(': 'StandardStreams',
    'java/util/random/RandomGeneratorFactory.create()': 'Chance',
    'java/io/Reader.ready(': 'StandardStreams',
    'java/io/BufferedReader.ready(': 'StandardStreams java/io/Reader',
    'java/io/InputStreamReader.ready(': 'StandardStreams java/io/Reader',
    'java/io/InputStream.available(': 'StandardStreams',
    'java/io/BufferedInputStream.available(': 'StandardStreams java/io/InputStream',
    'java/io/DataInputStream.available(': 'StandardStreams java/io/InputStream',
    'java/io/FileInputStream.available(': 'StandardStreams java/io/InputStream',
  },

  /** The hook is a subclass with the same constructors. */
  subclasses: {
    'java/util/Random': 'SeededRandom',
    'java/security/SecureRandom': 'SeededSecureRandom',
    'java/io/FileInputStream': 'InputFile',
    'java/io/FileReader': 'InputFileReader',
    'java/io/FileOutputStream': 'OutputFile',
  },

  /** For a final class, or for one constructor: the hook has a static `newName` method. */
  factories: {
    'java/util/SplittableRandom.<init>(': 'Chance',
    'java/util/Scanner.<init>(Ljava/io/File;)': 'StandardStreams',
    'java/util/Scanner.<init>(Ljava/nio/file/Path;)': 'StandardStreams',
    'java/io/FileWriter.<init>(Ljava/io/FileDescriptor;)': 'OutputFileWriter',
  },

  /** The hook takes the type's place everywhere, because no instance of the real one will do. */
  types: {
    'java/util/concurrent/ThreadLocalRandom': 'ThreadLocalRandom',
    'java/io/Console': 'Console',
  },

  /** While one of these is being constructed, a reading of the clock gives the next seed. */
  generators: ['java/util/Random', 'java/util/SplittableRandom'],
  clocks: ['java/lang/System.currentTimeMillis', 'java/lang/System.nanoTime'],
} satisfies Record<string, Record<string, string> | string[]>;
