import type { Flash } from "../../base/flash";
import { freeze } from "../../base/freeze";
import { SECOND_MS } from "../../base/timeline";
import { neverYield } from "../../base/yield";
import type { Controller } from "../../model/controller";
import { emptyFrame, type Frame } from "../../model/frame";
import type { Boot, Checkpoint, ControlTap, LogFile, LogKeeper } from "../../model/log";
import { NotNow } from "../../model/requests";
import type { Settings } from "../../model/settings/setting";
import { Out, RELAYS } from "../../model/signals";
import { RingFile } from "./file";
import { type Cause, LATE_MS, Moment, MOST_IN_BLOCK, nextTickMs, TICK_MS } from "./format";
import { Journal } from "./journal";
import { Ring } from "./ring";
import { LogWriter } from "./writer";

/** The most that is written over any long time, which sets the wear of the flash. */
export const BYTES_PER_SECOND = 12;
export const BURST_BYTES = 6144;
/** What must be in hand for a gap to end, or for anything that a replay can do without. */
const AMPLE_BYTES = 2560;
/** A trip is written even in a gap, and may run up this much debt. */
const DEBT_BYTES = 2048;
/** Control may take an `hp` trip back for 0.25 s, and a place among the kept lockouts is for good. */
const WITHDRAWAL_MS = 300;
/** The last of these tries at a checkpoint holds the samples up, so that it can't fail. */
const MOST_COPIES = 5;
const FLUSH_BYTES = 4 * MOST_IN_BLOCK;
/** A tick stands for a time that may be this much earlier. With `TICK_MS`, it is under a minute. */
const TICK_SLACK_MS = 4 * SECOND_MS;

/** A reading that decides nothing is recorded at a tick if it has drifted, and sooner if it has swung or jumped. */
export const DRIFT = 1.5;
const SWING = 4;
const SWING_PERIOD_MS = 20 * SECOND_MS;
const JUMP = 8;

const UNSET = freeze(emptyFrame([])) as unknown as Readonly<Record<string, unknown>>;
/** The rest of the frame, whatever it comes to hold. A field counts as changed when it is replaced. */
const FIELDS = freeze(
  Object.keys(UNSET).filter((name) => !["nowMs", "inputs", "readings"].includes(name)),
);

/** Decides what goes into the log. When that can't be written in time, it marks a gap. */
export class Recorder implements LogKeeper {
  private readonly journal = new Journal();
  private readonly writer: LogWriter;
  private readonly tap: ControlTap;
  private enabled = true;
  /** Why a checkpoint must come before any more records. There is none while it is recording. */
  private waiting: Cause | undefined;
  // As they were after the last pass.
  private run = -1;
  private inputs = 0;
  private outputs = 0;
  private trips: number;
  private lockout: boolean;
  /** The time of the last trip, until it is taken back. */
  private tripMs: number | undefined;
  private readonly fields = FIELDS.map((name) => UNSET[name]);
  private values: Settings | undefined;
  /** Those of the unit, as they were last recorded. */
  private settings: readonly string[] = [];
  /** Until the first pass, what control began with, and the random numbers that it has taken. */
  private boot: Boot | undefined;
  private readonly bootDraws: number[] = [];
  /** Whether the next pass is to be recorded in full, whatever it does. */
  private mustKeepPass = false;
  /** Until when a reader will take the board to have been running. */
  private tickedMs = 0;
  /** What the writer may have written in all, as of `allowedMs`. */
  private allowedBytes = BURST_BYTES;
  private allowedMs = 0;

  constructor(
    flash: Flash,
    private readonly controller: Controller,
    atBoot: boolean,
  ) {
    this.waiting = atBoot ? "start" : "gap";
    const { live, timers, calendar } = controller;
    this.trips = live.trips;
    this.lockout = live.lockout;
    this.writer = new LogWriter(new Ring(flash), this.journal.queue, controller);
    this.writer.onLoss = () => (this.waiting ??= "gap");
    this.writer.onIdle = () => this.checkpointIfDue();
    this.tap = controller.keepLog(this, this.journal.readings);
    if (atBoot) this.boot = this.tap.boot();
    this.tap.onDraw((value) => {
      if (this.boot) this.bootDraws.push(value);
      else this.note(() => this.journal.draw(value));
    });
    calendar.onSet((stepMs) => {
      this.note(() => this.writeDate());
      // A boot's first date may come with an update, just before its restart.
      if (stepMs === undefined && this.journal.queue.length > 0) this.writer.flush();
    });
    controller.onPass(this.passed.bind(this));
    controller.beforeRestart(() => this.finish());
    controller.addNotes(() => this.notes());
    timers.after(TICK_MS - (timers.clock.now() % TICK_MS), () => {
      timers.every(TICK_MS, this.tick.bind(this));
      this.tick();
    });
  }

  get checkpointing(): boolean {
    return this.writer.checkpointing;
  }

  enable(enabled: boolean): void {
    if (!enabled) this.markGap(this.controller.timers.clock.now());
    this.enabled = enabled;
  }

  open(part: "whole" | "lockouts"): LogFile {
    const { writer, journal } = this;
    if (!writer.opened) {
      const failure = `the log can't be read: ${writer.lastFailure}`;
      throw new NotNow(writer.phase === "failed" ? failure : "the log isn't open yet; try again");
    }
    const { ring } = writer;
    const used = ring.used();
    const sectors = part === "whole" ? used : ring.kept(used);
    if (sectors[sectors.length - 1] !== ring.sector) return new RingFile(ring, sectors);
    const upToDate = !this.waiting && writer.takesCheckpoint;
    const quietMs = upToDate ? this.controller.timers.clock.now() - journal.lastMs : undefined;
    const unwritten = journal.queue.bytes.subarray(0, writer.continuing);
    return new RingFile(ring, sectors, { unwritten, quietMs });
  }

  private finish(): void {
    if (!this.waiting) {
      this.journal.mark();
      this.journal.readingsAt(this.controller.timers.clock.now(), this.controller.live.readings);
      this.journal.restart();
      if (this.journal.overflowed(true)) this.journal.takeBack();
    }
    this.writer.finish();
  }

  private passed(frame: Readonly<Frame>, outputs: number): void {
    const { tap, journal } = this;
    const nowMs = frame.nowMs;
    if (this.controller.settings.values !== this.values) this.followSettings();
    journal.mark();
    // The alarm flashes between passes.
    const switched = (outputs ^ this.outputs) & RELAYS & ~Out.alarm;
    const news = this.followFields(frame) || frame.inputs !== this.inputs || switched !== 0;
    const plain = !(news || this.mustKeepPass || tap.passNeeded);
    if (plain && tap.lateMs < 0) {
      return this.followReadings(nowMs, nowMs - journal.lastMs < SWING_PERIOD_MS ? JUMP : SWING);
    }
    const brief = plain && tap.lateMs <= LATE_MS && !((outputs ^ this.outputs) & Out.alarm);
    this.mustKeepPass = false;
    this.inputs = frame.inputs;
    this.outputs = outputs;

    if (tap.run !== this.run) {
      journal.takeBack();
      this.followRun(nowMs);
    } else if (!this.waiting) {
      const flags = tap.lateMs > LATE_MS ? Moment.pass | Moment.late : Moment.pass;
      if (!journal.followStatuses(tap) && brief) journal.due(tap.lateMs);
      else journal.moment(flags, nowMs, frame.inputs, outputs & RELAYS, frame.readings, tap);
      this.keepOrMarkGap(nowMs);
    }
    this.followTrips(nowMs);
    // A start is what most often restarts a board, and a stop may be for a failing supply.
    if (switched & Out.compressor) this.writer.flush();
  }

  /** Records those that have changed, and says whether any had. */
  private followFields(frame: Readonly<Frame>): boolean {
    const fields = this.fields;
    let changed = false;
    for (let i = 0; i < FIELDS.length; i++) {
      const value = (frame as unknown as typeof UNSET)[FIELDS[i]];
      // A command lasts for one pass, so the same one again is another.
      if (value === fields[i] && !(value && value === frame.command)) continue;
      fields[i] = value;
      changed = true;
      if (!this.waiting) this.journal.field(FIELDS[i], value);
    }
    return changed;
  }

  /** Control has begun, begun again or ended. */
  private followRun(nowMs: number): void {
    const inGap = this.waiting !== undefined && this.run >= 0;
    const cause = this.waiting ?? "settings";
    const { boot } = this;
    this.run = this.tap.run;
    this.boot = undefined;
    if (boot?.run === this.run) return this.beginPart(cause, nowMs, undefined, boot);
    if (inGap) return;
    if (!this.writer.takesCheckpoint || this.budget(nowMs) <= 0) return this.markGap(nowMs);
    // A first pass is the dearest, and with a checkpoint it would hold the next sample up.
    this.waiting = cause;
    this.controller.timers.after(0, () => this.checkpointFor(() => this.waiting));
  }

  private followTrips(nowMs: number): void {
    if (this.run === 0) return;
    const { trips, lockout, fault, withdrawn } = this.controller.live;
    if (withdrawn) this.withdrawTrip();
    const lockedOut = lockout && !this.lockout;
    const tripped = lockedOut || trips > this.trips;
    this.trips = trips;
    this.lockout = lockout;
    if (!tripped || !this.enabled) return;
    const { journal, writer } = this;
    if (this.waiting && writer.takesCheckpoint && this.budget(nowMs) > -DEBT_BYTES) {
      this.beginPart(this.waiting, nowMs, this.tap.checkpoint(neverYield));
    }
    if (!writer.takesRecords) return;
    this.tripMs = nowMs;
    this.noteAtOnce(() => journal.trip(fault, lockedOut, nowMs));
    if (!lockedOut) return;
    if (fault !== "hp") return writer.keepLeadUp(nowMs);
    this.controller.timers.after(WITHDRAWAL_MS, () => {
      if (this.tripMs === nowMs) writer.keepLeadUp(nowMs);
    });
  }

  private withdrawTrip(): void {
    const { tripMs } = this;
    this.trips--;
    this.lockout = false;
    this.tripMs = undefined;
    if (tripMs === undefined || !this.enabled || !this.writer.takesRecords) return;
    this.noteAtOnce(() => this.journal.withdrawal(tripMs));
  }

  /** Adds a record that is written even in a gap. */
  private noteAtOnce(write: () => void): void {
    const { journal } = this;
    journal.mark();
    write();
    const budget = this.budget(this.controller.timers.clock.now());
    if (journal.overflowed(true) || budget < -2 * DEBT_BYTES) journal.takeBack();
    this.writer.flush();
  }

  private followReadings(nowMs: number, least: number): void {
    if (this.waiting) return;
    const journal = this.journal;
    const readings = this.controller.live.readings;
    if (journal.drift(readings) < least || this.budget(nowMs) < AMPLE_BYTES) return;
    journal.mark();
    journal.readingsAt(nowMs, readings);
    this.keepOrMarkGap(nowMs);
  }

  /** Every change of settings is followed by a pass. */
  private followSettings(): void {
    this.values = this.controller.settings.values;
    // A new run has them in its checkpoint.
    this.mustKeepPass ||= this.tap.run !== this.run;
    if (this.tap.run !== this.run) return;
    const words = this.tap.settings();
    // Only another unit has other names, and that makes a new run.
    const changed = words.filter((_, at) => words[at | 1] !== this.settings[at | 1]);
    this.settings = words;
    if (changed.length > 0) this.note(() => this.journal.settings(changed));
  }

  /** Adds a record that comes between passes, or ahead of its own. */
  private note(write: () => void): void {
    this.mustKeepPass = true;
    if (this.waiting || this.tap.run !== this.run) return;
    this.journal.mark();
    write();
    this.keepOrMarkGap(this.controller.timers.clock.now());
  }

  private writeDate(): void {
    const { bootUtcMs } = this.controller.calendar;
    if (bootUtcMs !== undefined) this.journal.date(bootUtcMs);
  }

  /** Keeps the records since the journal's mark if there is room for them, and else marks a gap. */
  private keepOrMarkGap(nowMs: number): void {
    const journal = this.journal;
    if (journal.overflowed(false) || this.budget(nowMs) < 0) {
      journal.takeBack();
      this.markGap(nowMs);
    } else if (journal.queue.length >= FLUSH_BYTES) {
      this.writer.flush();
    }
  }

  private markGap(nowMs: number): void {
    if (this.waiting) return;
    this.waiting = "gap";
    this.journal.gap(nowMs);
    this.writer.flush();
  }

  /** How many more bytes may be queued. */
  private budget(nowMs: number): number {
    const written = this.writer.written;
    const earned = ((nowMs - this.allowedMs) * BYTES_PER_SECOND) / SECOND_MS;
    this.allowedBytes = Math.min(this.allowedBytes + earned, written + BURST_BYTES);
    this.allowedMs = nowMs;
    return this.allowedBytes - written - this.journal.queue.length;
  }

  private tick(): void {
    if (!this.enabled) return;
    const { journal, writer } = this;
    const nowMs = this.controller.timers.clock.now();
    this.followReadings(nowMs, DRIFT);
    if (!this.waiting) {
      const tickMs = nextTickMs(Math.max(this.tickedMs, journal.lastMs));
      if (tickMs <= nowMs && nowMs - tickMs < TICK_SLACK_MS && writer.tick()) {
        this.tickedMs = tickMs;
      } else if (journal.lastMs < nowMs) {
        journal.mark();
        journal.readingsAt(nowMs, this.controller.live.readings);
        this.keepOrMarkGap(nowMs);
      }
    }
    if (journal.queue.length > 0) writer.flush();
    this.checkpointIfDue();
    writer.prepareSpare();
  }

  /** A run that has had no pass yet will take its own. */
  private mayCheckpoint(): boolean {
    return this.writer.takesCheckpoint && this.tap.run === this.run;
  }

  private checkpointIfDue(): void {
    if (this.waiting || this.writer.owesCheckpoint) this.checkpointFor(() => this.causeThatIsDue());
  }

  private causeThatIsDue(): Cause | undefined {
    if (!this.waiting) return this.writer.owesCheckpoint ? "routine" : undefined;
    return this.budget(this.controller.timers.clock.now()) >= AMPLE_BYTES
      ? this.waiting
      : undefined;
  }

  /** Samples go on while the state is copied. A pass spoils the copy, and may change the cause. */
  private checkpointFor(causeNow: () => Cause | undefined): void {
    const { timers } = this.controller;
    for (let tries = 1; this.enabled && this.mayCheckpoint(); tries++) {
      const cause = causeNow();
      if (!cause) return;
      const checkpoint = this.tap.checkpoint(
        tries < MOST_COPIES ? timers.yieldToControl : neverYield,
      );
      if (checkpoint) return this.beginPart(cause, timers.clock.now(), checkpoint);
    }
  }

  /** From a `boot`, a replay can make the first pass itself, and so needs no checkpoint. */
  private beginPart(cause: Cause, nowMs: number, checkpoint?: Checkpoint, boot?: Boot): void {
    if (!this.enabled) return;
    const { journal, controller, fields, tap } = this;
    const after = journal.queue.length;
    journal.mark();
    const reason = cause === "start" ? (controller.resetReason?.reason ?? "") : "";
    journal.begin(controller.version, reason, controller.settings.problem);
    if (boot) journal.boot(boot);
    for (const value of this.bootDraws.splice(0)) if (boot) journal.draw(value);
    this.writeDate();
    FIELDS.forEach((name, i) => fields[i] === UNSET[name] || journal.field(name, fields[i]));
    journal.followStatuses(tap);
    journal.moment(0, nowMs, this.inputs, this.outputs & RELAYS, controller.live.readings, tap);
    if (journal.overflowed(false)) {
      journal.takeBack();
      return this.markGap(nowMs);
    }
    const settings = (this.settings = tap.settings());
    this.writer.beginPart({ cause, takenMs: nowMs, settings, checkpoint, after });
    this.tickedMs = 0;
    // A checkpoint doesn't say when the next pass is due.
    this.mustKeepPass = true;
    this.waiting = undefined;
  }

  private notes(): string[] {
    const { phase, failures, lastFailure } = this.writer;
    if (!this.enabled) return [];
    if (phase === "failed") return [`the log has failed, and records nothing: ${lastFailure}`];
    const notes = failures ? [`some of the log was lost to its flash: ${lastFailure}`] : [];
    if (this.waiting === "gap" && !failures) {
      notes.push("the log has a gap, as more is changing than it may record");
    }
    return notes;
  }
}
