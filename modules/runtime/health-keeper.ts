import type { Storage } from "../base/ports";
import { StoredRecord } from "../base/record";
import { round } from "../base/quantities";
import type { Timers } from "../base/timers";
import { yieldingStorage } from "../base/yield";
import type { Control } from "../control/control";
import { RULES } from "../control/watch/health/figures";
import { Gauges } from "../control/watch/health/gauges";
import { Health } from "../control/watch/health/health";
import {
  HEALTH_RECORD,
  HEALTH_VERSION,
  packHealth,
  unpackHealth,
} from "../control/watch/health/record";
import type { Frame } from "../model/frame";
import { FIGURES, type HealthReport } from "../model/health";
import { maskOf } from "../model/problems";

/** In samples of steady running, so a unit that never stops writes eight times a day. */
const SAVE_EVERY = 180;
const POOR_DEFROST = maskOf("poor-defrost");

/** What it needs of the firmware. */
interface Loop {
  readonly unit: { readonly name: string } | undefined;
  readonly control: Control | undefined;
  readonly frame: Frame;
  readonly outputs: number;
  readonly readings: ArrayLike<number>;
  readonly timers: Timers;
  passDueMs: number;
}

/**
 * Follows a unit's health beside control, which is told only of a weakness. What has been learnt is
 * then in no checkpoint, and its arithmetic in no log.
 */
export class HealthKeeper {
  /** A replay is told what the board found, and mustn't find its own. */
  following = true;
  /** There is none until something has been learnt, so a unit without sensors spends no memory. */
  private health: Health | undefined;
  private gauges: Gauges | undefined;
  private unit = "";
  private sampledMs = -1;
  private skip = false;
  private unsaved = 0;
  private readonly record: StoredRecord;

  constructor(
    private readonly firmware: Loop,
    storage: Storage,
  ) {
    const yielding = yieldingStorage(storage, firmware.timers.yieldToControl);
    this.record = new StoredRecord(yielding, HEALTH_RECORD);
  }

  /** After each change of settings, and at the start. */
  configure(): void {
    const unit = this.firmware.unit?.name ?? "";
    if (unit !== this.unit) {
      const loaded = this.record.load();
      this.health =
        loaded?.version === HEALTH_VERSION ? unpackHealth(unit, loaded.payload) : undefined;
      this.gauges = undefined;
      this.unit = unit;
    }
    this.tell();
  }

  /** After each pass. */
  follow(control: Control): void {
    const { checks } = control.watch;
    if (!checks || checks.sampledMs === this.sampledMs || !this.following) return;
    this.sampledMs = checks.sampledMs;
    if (!checks.panel.fitted) return;
    const { outputs, readings, timers } = this.firmware;
    const gauges = (this.gauges ??= new Gauges());
    // The checks sample twice a minute.
    if (!gauges.take(checks, outputs, readings) || (this.skip = !this.skip)) return;
    const { alarms, notices } = control.context.problems;
    if (alarms) return;
    const health = (this.health ??= new Health());
    const before = health.weakness;
    health.sample(gauges, !(notices & POOR_DEFROST));
    this.tell();
    const found = health.weakness !== before && this.unsaved >= SAVE_EVERY / 6;
    if (++this.unsaved === SAVE_EVERY || found) timers.after(0, () => this.save());
  }

  save(): void {
    if (!this.health || this.unsaved === 0) return;
    this.unsaved = 0;
    this.record.save(HEALTH_VERSION, packHealth(this.unit, this.health));
  }

  /** Forgets all that was learnt, as after a repair. */
  reset(): void {
    if (this.record.load()) this.record.saveBoth(HEALTH_VERSION, "");
    this.health = undefined;
    this.tell();
  }

  report(): HealthReport {
    const { health } = this;
    const figures = FIGURES.flatMap(({ key, title }, figure) => {
      if (!health?.ratios[figure]) return [];
      const { least, most } = RULES[figure];
      const points = [...health.trend.filter((_, at) => at % FIGURES.length === figure)];
      const first = Math.floor(health.trend.findIndex(Boolean) / FIGURES.length);
      const trend = first < 0 ? [] : points.slice(first);
      const limits = { least: Math.round(100 * least), most: Math.round(100 * most) };
      return [{ key, title, percent: health.percent(figure), ...limits, trend }];
    });
    const hours = round((health?.samples ?? 0) / 60, 1);
    return { hours, weak: health?.weakness?.side ?? "none", figures };
  }

  private tell(): void {
    const { control, frame } = this.firmware;
    const weakness = control?.watch.checks ? this.health?.weakness : undefined;
    if (weakness === frame.weakness || !this.following) return;
    frame.weakness = weakness;
    this.firmware.passDueMs = 0;
  }
}
