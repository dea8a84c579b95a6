import { crc32 } from "../../base/crc";
import { SECTOR_BYTES } from "../../base/flash";
import { freezeGenerators } from "../../base/freeze";
import { messageOf } from "../../base/input-error";
import { Packer } from "../../base/packer";
import { Scheduler, type Work } from "../../base/scheduler";
import { SECOND_MS } from "../../base/timeline";
import type { Controller } from "../../model/controller";
import type { Checkpoint } from "../../model/log";
import { Out } from "../../model/signals";
import { Block, type Cause, CAUSES, Head, HeadFlag, MOST_IN_BLOCK, putWord } from "./format";
import { LeadUps } from "./lead-ups";
import { type Ring, SPARES } from "./ring";

/** Sooner than this after a start nothing is erased, so a loop of restarts can't empty the ring. */
const SETTLED_MS = 30 * SECOND_MS;
const MOST_FAILURES = 8;
/** The most that one step of a checkpoint may add to its bytes. */
const STEP_BYTES = 450;
/** Each checkpoint is dear, and what comes before the oldest can't be read. */
const SECTORS_PER_CHECKPOINT = 2;

/**
 * It is opening until the log's end is found, and then writing whenever records wait or a sector is
 * to be erased, and otherwise idle. It is full while it has no room and may not erase yet. It has
 * failed for good if the flash can't be read at first, or after too many failures.
 */
export type WriterPhase = "opening" | "idle" | "writing" | "full" | "failed";

/** What begins a part of the log. */
export interface PartHead {
  readonly cause: Cause;
  readonly takenMs: number;
  /** Names and values, in turn. */
  readonly settings: readonly string[];
  /** A part that begins at a boot has none. */
  readonly checkpoint: Checkpoint | undefined;
  /** How many bytes of the queue go before it. */
  after: number;
}

/** Moves records and checkpoints into the ring, a short step at a time, between samples. */
export class LogWriter {
  phase: WriterPhase = "opening";
  /** The bytes of flash that this boot has used. */
  written = 0;
  failures = 0;
  lastFailure = "";
  /** Called when records have been lost to a failure, and when there is no more to write. */
  onLoss = (): void => {};
  onIdle = (): void => {};
  private pending: PartHead | undefined;
  private job: Work | undefined;
  private readonly scheduler: Scheduler;
  private readonly leadUps: LeadUps;
  /** Where the log ended as this boot began, which tells it from every other. */
  private boot = 0;
  /** The sector in which the part being written began, or 0 if none is. */
  private partSerial = 0;
  private sparesWanted = 0;

  constructor(
    readonly ring: Ring,
    private readonly queue: Packer,
    private readonly controller: Controller,
  ) {
    this.scheduler = new Scheduler(controller.timers);
    this.leadUps = new LeadUps(ring);
    this.startJob();
  }

  /** Whether the ring has been read, whatever has come of it since. */
  get opened(): boolean {
    return this.boot !== 0;
  }

  get takesCheckpoint(): boolean {
    return !this.pending && this.phase !== "failed";
  }

  get checkpointing(): boolean {
    return this.phase === "writing" && this.pending?.checkpoint !== undefined;
  }

  /** After a failure the flash may end in the middle of a record, so a checkpoint must come first. */
  get takesRecords(): boolean {
    return this.pending !== undefined || this.partSerial !== 0;
  }

  get owesCheckpoint(): boolean {
    return this.ring.serial - this.partSerial >= SECTORS_PER_CHECKPOINT;
  }

  /** How many bytes of the queue follow straight on from the flash. */
  get continuing(): number {
    return this.pending?.after ?? this.queue.length;
  }

  beginPart(head: PartHead): void {
    this.pending = head;
    this.flush();
  }

  /** Keeps what led up to a lockout that has been queued. */
  keepLeadUp(lockoutMs: number): void {
    this.leadUps.lockoutMs ??= lockoutMs;
    this.flush();
  }

  /** Writes all that is waiting, from the next sample on. */
  flush(): void {
    if (this.phase !== "idle") return;
    this.phase = "writing";
    this.startJob();
  }

  /** Writes it now, however long that takes. */
  finish(): void {
    this.flush();
    while (this.job && this.phase !== "full") this.job.next();
  }

  /** Writes the queue and a tick as one block, now and with no garbage, if that can be done. */
  tick(): boolean {
    const { ring, queue } = this;
    if (this.phase !== "idle" || ring.full()) return false;
    try {
      if (queue.length > ring.makeRoom()) return false;
      this.written += ring.append(Block.tick, queue.bytes, queue.length);
      queue.length = 0;
    } catch (error) {
      this.fail(error);
    }
    return true;
  }

  /** Readies one more spare sector, if one is needed and this is a time for it. */
  prepareSpare(): void {
    if (this.ring.spares >= SPARES || !(this.mayErase() || this.ring.mayHaveBlank())) return;
    this.sparesWanted = 1;
    this.flush();
  }

  /** An erase holds up the samples, so a running compressor sees one only when the log would stop. */
  private mayErase(): boolean {
    const { live, timers } = this.controller;
    if (live.outputs & Out.compressor && !this.ring.full()) return false;
    return this.ring.serial === 0 || timers.clock.now() >= SETTLED_MS;
  }

  private startJob(): void {
    this.scheduler.add((this.job = this.work()));
  }

  private *work(): Work {
    const { ring, queue } = this;
    try {
      if (this.phase === "opening") {
        yield* ring.open();
        this.boot = ring.serial * SECTOR_BYTES + ring.end;
        this.phase = "writing";
      }
      while (this.pending || queue.length > 0 || this.sparesWanted > 0) {
        if (this.continuing > 0) {
          if (ring.full()) yield* this.awaitRoom();
          const count = this.writeBlock(0, queue, this.continuing);
          if (this.pending) this.pending.after -= count;
        } else if (this.pending) {
          yield* this.writeHead(this.pending);
        } else {
          this.sparesWanted--;
          yield* ring.addSpare(() => this.mayErase());
        }
        yield;
      }
      // It has waited for the lockout's own record to be written.
      if (this.takesRecords) this.leadUps.keep();
      this.phase = "idle";
    } catch (error) {
      this.fail(error);
    }
    this.job = undefined;
    this.onIdle();
  }

  private *awaitRoom(): Work {
    const { ring } = this;
    while (ring.full()) {
      if (!this.mayErase() && !ring.mayHaveBlank()) {
        // The board may not live to erase, and a reader must know that it started.
        if (this.written === 0) this.written += ring.markStart();
        this.phase = "full";
        yield () => this.mayErase();
        this.phase = "writing";
      }
      yield* ring.addSpare(() => this.mayErase());
    }
  }

  private *writeHead({ cause, takenMs, settings, checkpoint }: PartHead): Work {
    const { ring } = this;
    let check = 0;
    let settingsBytes = 1;
    for (const word of settings) {
      check = crc32(`${word} `, undefined, check);
      settingsBytes += 1 + word.length;
      yield;
    }
    const first = this.written === 0;
    if (ring.full()) yield* this.awaitRoom();
    // Each boot of a restart loop would else repeat them, and push the loop's cause out.
    const repeated = first && ring.holdsSettings(check, settingsBytes);
    const marked = first && this.written > 0;

    const staged = new Packer(STEP_BYTES + MOST_IN_BLOCK);
    staged.bytes[Head.flags] =
      CAUSES.indexOf(cause) | (repeated ? 0 : HeadFlag.settings) | (marked ? HeadFlag.marked : 0);
    putWord(staged.bytes, Head.check, check);
    staged.length = Head.end;
    const unstaged = repeated ? [] : settings.slice();
    if (!repeated) staged.whole(settings.length / 2);

    let flags: number = Block.checkpoint;
    for (let complete = false; !complete || staged.length > 0; yield) {
      if (complete || staged.length >= MOST_IN_BLOCK) {
        if (ring.full()) yield* this.awaitRoom();
        this.writeBlock(flags, staged, staged.length);
        if (flags) this.leadUps.notePart(takenMs, (this.partSerial = ring.serial));
        flags = 0;
      } else if (unstaged.length > 0) {
        staged.text(unstaged.shift() as string);
      } else {
        // 0 is how a checkpoint writes that there is nothing.
        if (!checkpoint) staged.byte(0);
        complete = checkpoint?.(staged) ?? true;
        if (complete) staged.whole(this.boot);
      }
      if (staged.length > staged.bytes.length) throw new Error("a checkpoint has too long a text");
    }
    this.pending = undefined;
  }

  /** Gives how many bytes it took from `source`. */
  private writeBlock(flags: number, source: Packer, most: number): number {
    const count = Math.min(most, this.ring.makeRoom());
    this.written += this.ring.append(flags, source.bytes, count);
    source.drop(count);
    return count;
  }

  private fail(error: unknown): void {
    this.failures++;
    this.lastFailure = messageOf(error);
    // A ring that can't be read can't be added to safely.
    this.phase = this.opened && this.failures < MOST_FAILURES ? "idle" : "failed";
    this.pending = undefined;
    this.queue.length = this.partSerial = 0;
    this.onLoss();
  }
}

freezeGenerators(LogWriter);
