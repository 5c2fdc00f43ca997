import { MAX_REPLY_BYTES } from './messages';

const NEWLINE = 0x0a;

export interface FrameListener {
  printed(bytes: Buffer): void;
  frame(json: string): void;
  oversized(): void;
}

/** Splits an agent's standard output into its own frames and what the student's code printed. */
export class FrameSplitter {
  private readonly marker: Buffer;
  /** Printed bytes that may turn out to be the start of a marker. */
  private held: Buffer = Buffer.alloc(0);
  private frame?: { pieces: Buffer[]; size: number };

  constructor(
    marker: string,
    private readonly listener: FrameListener,
  ) {
    this.marker = Buffer.from(marker);
  }

  push(chunk: Buffer): void {
    let rest = chunk;
    while (rest.length > 0)
      rest = this.frame ? this.readFrame(this.frame, rest) : this.readPrinted(rest);
  }

  private readPrinted(chunk: Buffer): Buffer {
    const bytes = this.held.length > 0 ? Buffer.concat([this.held, chunk]) : chunk;
    const start = bytes.indexOf(this.marker);
    const end = start >= 0 ? start : this.startOfPartialMarker(bytes);
    this.held = start >= 0 ? Buffer.alloc(0) : bytes.subarray(end);
    if (start >= 0) this.frame = { pieces: [], size: 0 };
    if (end > 0) this.listener.printed(bytes.subarray(0, end));
    return bytes.subarray(start >= 0 ? start + this.marker.length : bytes.length);
  }

  private startOfPartialMarker(bytes: Buffer): number {
    for (let at = Math.max(0, bytes.length - this.marker.length + 1); at < bytes.length; at++) {
      if (this.marker.compare(bytes, at, bytes.length, 0, bytes.length - at) === 0) return at;
    }
    return bytes.length;
  }

  private readFrame(frame: { pieces: Buffer[]; size: number }, chunk: Buffer): Buffer {
    const end = chunk.indexOf(NEWLINE);
    const piece = end < 0 ? chunk : chunk.subarray(0, end);
    frame.size += piece.length;
    const fits = frame.size <= MAX_REPLY_BYTES;
    if (fits) frame.pieces.push(piece);
    else this.listener.oversized();
    if (end < 0) return Buffer.alloc(0);

    this.frame = undefined;
    if (fits) this.listener.frame(Buffer.concat(frame.pieces).toString());
    return chunk.subarray(end + 1);
  }
}
