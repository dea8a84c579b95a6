import { Countdown, HOUR_MS, MINUTE_MS } from "../../base/timeline";
import { SIGNS } from "../../model/problems";
import { Out } from "../../model/signals";
import type { Context } from "../context";
import type { Sequence } from "../sequence";
import { Backup } from "./backup";
import { Belief } from "./belief";
import { AMPS_BIT, Current } from "./current";
import { keepFindings, recallFindings } from "./findings";
import { Fitness } from "./fitness";
import { OutdoorCoil } from "./outdoor-coil";
import { Panel, SAMPLE_MS } from "./panel";
import { StuckOn } from "./stuck-on";
import { type Duty, SETTLED_MS } from "./witness";

/** Until a start shows at the sensors, and until a defrost has stopped showing. */
const STARTING_MS = MINUTE_MS;
const AFTER_DEFROST_MS = 4 * MINUTE_MS;
const STAGING_MS = 2 * MINUTE_MS;
const RESTED_MS = 20 * MINUTE_MS;
const HEATERS = Out.heat1 | Out.heat2;
const STAGES = Out.compressor | Out.compressorHigh;

/**
 * Holds each command against its effect. The current is followed in every pass, and the temperatures
 * are sampled twice a minute. It switches nothing: the choice of heat source reads its problems.
 */
export class Checks implements Duty {
  way = 1;
  lowStage = false;
  running = false;
  sinceSwitchMs = 0;
  rested = true;
  aloneMs = HOUR_MS;
  /** The time since the compressor last started, stopped, changed stage or defrosted. */
  steadyMs = HOUR_MS;
  /** It moves on at each sample, for whoever follows them. */
  sampledMs = 0;
  readonly panel: Panel;
  readonly current: Current;
  readonly belief: Belief;
  readonly fitness: Fitness;
  readonly stuckOn: StuckOn;
  readonly backup: Backup;
  private readonly nextSample: Countdown;
  private relays = 0;
  private switchedMs: number;
  private changedMs: number;
  private warmedMs: number;
  private showsFromMs = 0;
  /** Until then, the sensors still show the low stage. */
  private highFromMs = 0;
  private startCounted = false;
  private recalled = false;

  constructor(
    private readonly context: Context,
    private readonly sequence: Sequence,
    water: boolean,
  ) {
    const panel = (this.panel = new Panel(context, water));
    const current = (this.current = new Current(context));
    this.belief = new Belief(context, panel, current);
    this.fitness = new Fitness(context, sequence.heatSource, panel, current);
    this.stuckOn = new StuckOn(context, panel, current);
    this.backup = new Backup(context, panel.air.first, panel.air.second);
    this.nextSample = new Countdown(context.time);
    this.switchedMs = context.time.nowMs;
    this.changedMs = this.warmedMs = this.switchedMs - HOUR_MS;
  }

  get reversed(): boolean {
    return this.context.problems.has(SIGNS["wrong-way"]);
  }

  get twoStage(): boolean {
    // A water-source unit's second stage is another board's compressor.
    return this.context.config.compressorStages > 1 && this.panel.coils instanceof OutdoorCoil;
  }

  get waterCoilLimitF(): number {
    return this.context.config.waterCoilLimitF ?? NaN;
  }

  /** After the sequence's pass. */
  update(): void {
    const { context, sequence, current } = this;
    // A proof closes relays that the sequence doesn't know of.
    if (context.proving) return this.stuckOn.begin(this.way, false);
    if (!this.recalled) this.recall();
    const alarms = context.problems.alarms;
    this.follow();
    current.update((this.relays & Out.compressor) !== 0, sequence.defrosting);
    if (!this.nextSample.running()) this.sample();
    if (current.draw !== "unknown") this.stuckOn.update();
    this.fitness.update(sequence.circuit.cooling);
    if (context.problems.alarms !== alarms) this.keep();
  }

  /** Ends all that it has raised. */
  end(): void {
    const { belief } = this;
    this.fitness.acquit();
    this.stuckOn.raise(undefined);
    this.backup.report(false);
    this.sequence.heatSource.keepsRelayOpen = false;
    belief.unmoved = belief.gainsaid = 0;
    belief.adrift = false;
    belief.report();
  }

  private recall(): void {
    this.recalled = true;
    recallFindings(this.context, this, this.sequence.circuit);
  }

  private keep(): void {
    keepFindings(this.context, this, this.sequence.circuit.cooling);
  }

  /** Notes when the relays change. A pass that changes none must leave nothing changed here. */
  private follow(): void {
    const { sequence, panel } = this;
    const defrost = sequence.defrosting || sequence.pausing ? Out.valve : 0;
    const reheat = sequence.reheating ? Out.accessory1 : 0;
    const relays = (sequence.outputs & (STAGES | HEATERS)) | defrost | reheat;
    const changed = relays ^ this.relays;
    if (!changed) return;
    const nowMs = this.context.time.nowMs;
    this.relays = relays;
    if (changed & (HEATERS | Out.accessory1)) this.warmedMs = nowMs;
    if (changed & (STAGES | Out.valve)) this.changedMs = nowMs;
    if (changed & STAGES) panel.coils.widestF = panel.air.widestF = 0;
    if (changed & Out.valve) this.showsFromMs = nowMs + AFTER_DEFROST_MS;
    if (changed & relays & Out.valve) panel.markCoils();
    if (changed & STAGES) this.highFromMs = changed & Out.compressor ? 0 : nowMs + STAGING_MS;
    if (!(changed & Out.compressor)) return;
    // One that has done nothing leaves them at rest.
    if (relays & Out.compressor)
      this.rested ||= !this.stuckOn.sign && nowMs - this.switchedMs >= RESTED_MS;
    else this.rested &&= panel.verdict === "still";
    this.switchedMs = nowMs;
    this.showsFromMs = Math.max(this.showsFromMs, nowMs + STARTING_MS);
    this.startCounted = false;
    this.fitness.lastVerdict = "nothing";
    if (relays & Out.compressor) panel.markStart();
    else this.stuckOn.begin(this.way, panel.coils.works && this.fitness.phase === "fit");
  }

  private sample(): void {
    const { panel, belief, fitness, stuckOn, relays } = this;
    const nowMs = (this.sampledMs = this.context.time.nowMs);
    const closed = (relays & Out.compressor) !== 0;
    const defrosting = (relays & Out.valve) !== 0;
    this.nextSample.start(SAMPLE_MS);
    this.takeDuty(nowMs, closed);
    if (!defrosting) this.current.sample();
    panel.read();
    panel.hear(this.running && !defrosting && nowMs >= this.showsFromMs ? this : undefined);

    belief.followMotion(closed && this.countsAsStart(), this.way > 0, this.sequence.reheating);
    const settled = this.sinceSwitchMs >= SETTLED_MS;
    if (closed) fitness.sample(this.way < 0, settled, belief.compare(settled));
    else this.rest();
    belief.compareCurrent(closed && fitness.belied);
    belief.report();
    if (stuckOn.sign === "current" && belief.gainsaid & AMPS_BIT) stuckOn.raise(undefined);
    // A current sensor that lies would keep a furnace off for good, and only an open relay can show it up.
    this.sequence.heatSource.keepsRelayOpen = this.context.config.furnace && stuckOn.inDoubt;
    // No contactor pulls in without the 24 V, which is no fault of the heaters.
    const powered =
      !this.context.problems.has(SIGNS["no-supply"]) && !this.sequence.circuit.supply.muted;
    this.backup.sample(
      (relays & Out.heat1) !== 0 && !defrosting && powered,
      this.running,
      this.steadyMs,
    );
    this.keep();
  }

  private takeDuty(nowMs: number, closed: boolean): void {
    const { relays, sequence } = this;
    this.way = sequence.circuit.cooling ? -1 : 1;
    this.lowStage = this.twoStage && (!(relays & Out.compressorHigh) || nowMs < this.highFromMs);
    this.running = closed || this.stuckOn.sign !== undefined;
    this.sinceSwitchMs = nowMs - this.switchedMs;
    this.steadyMs = relays & Out.valve ? 0 : nowMs - this.changedMs;
    this.aloneMs = relays & (HEATERS | Out.accessory1) ? 0 : nowMs - this.warmedMs;
  }

  /** It is true once in a run, when the run is known to be real and has had time to move the sensors. */
  private countsAsStart(): boolean {
    const { current } = this;
    const real = current.shows("flowing") || (this.panel.works && !current.shows("missing"));
    if (
      this.startCounted ||
      !real ||
      this.stuckOn.sign === "current" ||
      this.sinceSwitchMs < SETTLED_MS
    )
      return false;
    return (this.startCounted = true);
  }

  private rest(): void {
    const { coils } = this.panel;
    this.stuckOn.sample(this, this.sequence.unsafeCoil());
    if (this.running || !(coils instanceof OutdoorCoil)) return;
    this.belief.compareOutdoors(this.sinceSwitchMs);
  }
}
