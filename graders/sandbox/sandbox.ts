import type { Readable, Writable } from 'node:stream';
import type { Limits } from '../model/exercise';
import type { GuardedFolder } from './folder/guarded-folder';

export interface Command {
  /** An absolute path with no links in it. */
  executable: string;
  args: string[];
  /** Added to an otherwise empty environment with a pinned locale, zone and encoding. */
  env?: Record<string, string>;
  /** Files and folders that it needs beyond the system's own. It sees them at the same paths. */
  readable: string[];
  /** A relative path below the writable folder. It is made, and the program starts in it. */
  startIn?: string;
  /** It may open pseudo-terminals, which are its own and not the machine's. */
  terminals?: boolean;
  /**
   * It measures itself on Windows: see windows/meter.ts. Its descendants end with it through a `job`
   * object, or are ended by the meter's `thread`.
   */
  meter?: 'job' | 'thread';
  /**
   * Other arguments, with which a runtime uses files, chance, the clock and a child process as
   * ordinary programs do, and then writes `ok` to the file `proof`.
   */
  probe?: string[];
  /** What the runtime takes for itself, at all times and for each reset. Limits leave room for it. */
  overhead: {
    memoryMB: number;
    threads: number;
    processes?: number;
    resetSeconds?: number;
    /** The most that importing packages may take after a reset, on top of the limit. */
    importSeconds?: number;
  };
}

/** The limits that are fixed when a process starts. Time and output are counted per part. */
export type ProcessLimits = Pick<Limits, 'memoryMB' | 'diskMB' | 'processes'>;

/** A reading of a guest and all of its descendants. */
export interface Usage {
  /** Since it started, children that have ended included. */
  cpuSeconds: number;
  /** Time spent ready to run but waiting for a core. Undefined where the system does not say. */
  starvedSeconds?: number;
  /** Whether any thread wants a core right now. Undefined where the system does not say. */
  runnable?: boolean;
  /** Resident now. */
  memoryMB: number;
  /** The most that was ever resident. Undefined where the system does not say. */
  peakMemoryMB?: number;
  /** The guest and its descendants, without the sandbox's own. */
  processes: number;
  /** In all of those processes. */
  threads: number;
}

/** A death by signal has `signal`, also when the sandbox reported it as a code above 128. */
export interface Exit {
  code: number;
  signal?: NodeJS.Signals;
}

export interface Guest {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  folder: GuardedFolder;
  /** Settles once its output has been delivered. It never waits on a pipe that a child inherited. */
  exited: Promise<Exit>;
  /** Undefined once it has died. A `brief` one may skip the threads, and give stale `starvedSeconds` and `runnable`. */
  usage(depth?: 'brief'): Promise<Usage | undefined>;
  /** Kills it and every descendant, and frees the folder. Safe to call twice. */
  close(): Promise<void>;
}

export interface Sandbox {
  /** `bubblewrap`, `landlock`, `unprivileged`, `sandbox-exec`, or `none` for limits alone. */
  name: string;
  /** What a bug report should say of it beyond its name. */
  detail?: string;
  /** With `none`: why there is no isolation, and the next step. */
  lacking?: string;
  /** With `none`: the user asked for it. */
  isTurnedOff?: boolean;
  /** Rejects with a GraderFault when the machine cannot start it. */
  start(command: Command, limits: ProcessLimits): Promise<Guest>;
}
