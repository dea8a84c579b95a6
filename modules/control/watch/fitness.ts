import { Countdown, HOUR_MS, MINUTE_MS, SECOND_MS } from "../../base/timeline";
import { SIGNS } from "../../model/problems";
import type { Context } from "../context";
import type { HeatSource } from "../heat/heat-source";
import { AMPS_BIT, type Current } from "./current";
import { FADES_MS, type Panel, SAMPLE_MS } from "./panel";
import type { Showing } from "./witness";

/** With the first minute of a run, which shows nothing, this makes ten. */
const UNFIT_MS = 9 * MINUTE_MS;
const WRONG_AGAIN_MS = 3 * MINUTE_MS;
const PLAIN_MS = 4 * MINUTE_MS;
const PROVED_MS = 2 * MINUTE_MS;
/** The heat of a run that has just ended has left the ducts by then. */
const BELIED_MS = 8 * MINUTE_MS;
const FIRST_WAIT_MS = 5 * MINUTE_MS;
/** An overload can take this long to reset. */
const LATER_WAIT_MS = HOUR_MS;
/** A trial whose settled running has shown nothing in this long is given up, or with nothing against it is passed. */
const LONGEST_TRIAL_MS = 15 * MINUTE_MS;
/** The pressures that slide the valve last for a minute or so after the stop. */
const VALVE_MOVE_MS = 10 * SECOND_MS;

/**
 * Finds a compressor that doesn't run, or runs the wrong way, and gives it further trials.
 * docs/develop/design.md draws the phases.
 */
export class Fitness {
  phase: "fit" | "stopping" | "moving-valve" | "waiting" | "trial" = "fit";
  /** The sensors that found it unfit, as bits. */
  accusers = 0;
  /** Whether the last sample ended a trial in which it worked, though `AMPS` showed no current. */
  belied = false;
  /** The panel's latest in this run, for how long it has stood, and the sensors behind it. */
  lastVerdict: Showing = "nothing";
  private verdictMs = 0;
  private witnesses = 0;
  private stillMs = 0;
  private wrongMs = 0;
  private rightMs = 0;
  private trialMs = 0;
  private belyingMs = 0;
  private cooling = false;
  private readonly wait: Countdown;

  constructor(
    private readonly context: Context,
    private readonly heatSource: HeatSource,
    private readonly panel: Panel,
    private readonly current: Current,
  ) {
    this.wait = new Countdown(context.time);
  }

  /** In each pass. */
  update(cooling: boolean): void {
    const { current, phase } = this;
    if (phase === "fit") {
      if (current.shows("missing")) this.condemn(AMPS_BIT, cooling);
    } else if (this.context.command === "reset") {
      this.acquit();
    } else if (phase === "trial") {
      if (this.accusers === AMPS_BIT && current.shows("flowing")) this.acquit();
      // A sensor that has come off its wire reads no current, so any others are heard out.
      else if (current.shows("missing") && !this.panel.fitted) this.condemn(AMPS_BIT, cooling);
    } else if (!this.wait.running() || (phase === "waiting" && cooling !== this.cooling)) {
      this.moveOn();
    }
  }

  /** At each sample with the relay closed. `blamed` is whether a sensor is taken to be at fault. */
  sample(cooling: boolean, settled: boolean, blamed: boolean): void {
    const { panel, current } = this;
    const missing = current.lacking;
    // It takes more to gainsay a current of nothing.
    const works = missing ? panel.plainlyWorks(cooling ? -1 : 1) : panel.works;
    const verdict = this.hear(blamed ? "faint" : panel.verdict);
    this.belied = false;
    if (works) this.rightMs += SAMPLE_MS;
    else if (panel.verdict !== "nothing") this.rightMs = 0;
    if (this.rightMs >= PROVED_MS) this.stillMs = this.wrongMs = 0;
    else if (verdict === "still") this.stillMs += SAMPLE_MS;
    else if (verdict === "wrong") this.wrongMs += SAMPLE_MS;
    if (works || verdict === "wrong") this.stillMs = Math.max(0, this.stillMs - SAMPLE_MS);
    const faint = settled && verdict === "faint";
    if (faint) this.stillMs = Math.max(0, this.stillMs - FADES_MS);
    if (works || faint) this.wrongMs = Math.max(0, this.wrongMs - SAMPLE_MS);

    const onTrial = this.phase === "trial";
    if (this.stillMs > UNFIT_MS || this.wrongMs > (onTrial ? WRONG_AGAIN_MS : UNFIT_MS)) {
      this.condemn(this.witnesses, cooling, verdict === "wrong");
    } else if (onTrial && settled) {
      this.judgeTrial(cooling, missing, works);
    }
  }

  /** After a restart, whose rest is the wait for the next trial. */
  resume(wrongWay: boolean, accusers: number): void {
    this.accusers = accusers;
    this.report(!wrongWay, wrongWay);
    this.enter("waiting", FIRST_WAIT_MS);
  }

  acquit(): void {
    this.accusers = this.stillMs = this.wrongMs = this.rightMs = 0;
    this.report(false, false);
    this.enter("fit", 0);
  }

  /** When the backup or a defrost hides what had been plain for minutes, it is taken to go on. */
  private hear(verdict: Showing): Showing {
    if (verdict === "nothing" && this.verdictMs >= PLAIN_MS) return this.lastVerdict;
    this.verdictMs = verdict === this.lastVerdict ? this.verdictMs + SAMPLE_MS : 0;
    this.witnesses = this.panel.showing(verdict);
    return (this.lastVerdict = verdict);
  }

  private judgeTrial(cooling: boolean, missing: boolean, works: boolean): void {
    this.trialMs += SAMPLE_MS;
    this.belyingMs = missing && works ? this.belyingMs + SAMPLE_MS : 0;
    this.belied = this.belyingMs >= BELIED_MS;
    if (missing ? this.belied : this.rightMs > PROVED_MS) return this.acquit();
    if (this.trialMs < LONGEST_TRIAL_MS) return;
    const { disbelieved, problems } = this.context;
    if (missing) this.condemn(AMPS_BIT, cooling);
    else if (!(this.accusers & ~disbelieved & this.panel.soundBits)) this.acquit();
    // One that may be dead can run on unproved, but one that may be chilling the house can't.
    else if (problems.has(SIGNS["wrong-way"])) this.condemn(this.accusers, cooling);
  }

  private condemn(accusers: number, cooling: boolean, looksReversed = false): void {
    const { config, problems } = this.context;
    const first = this.phase === "fit";
    // A room that has gone cold makes an idle coil look like a reversed one, so the first name stands.
    const wrongWay = first ? looksReversed : problems.has(SIGNS["wrong-way"]);
    const agreed = accusers & AMPS_BIT ? 0 : Number(this.current.shows("missing"));
    this.accusers = agreed ? accusers | AMPS_BIT : accusers;
    this.cooling = cooling;
    this.stillMs = this.wrongMs = this.rightMs = 0;
    this.report(!wrongWay, wrongWay);
    // With no other heat, one witness that may be mistaken is too little to leave a house cold on.
    const lone = !agreed && accusers !== (this.panel.air.bits | this.panel.coils.bits);
    if (first && wrongWay) this.enter("stopping", VALVE_MOVE_MS);
    else if (lone && !wrongWay && !cooling && !config.heaters) this.enter("trial", 0);
    else this.enter("waiting", first ? FIRST_WAIT_MS : LATER_WAIT_MS);
  }

  private moveOn(): void {
    if (this.phase === "stopping") this.enter("moving-valve", VALVE_MOVE_MS);
    else if (this.phase === "moving-valve") this.enter("waiting", FIRST_WAIT_MS);
    else this.enter("trial", 0);
  }

  private enter(phase: Fitness["phase"], waitMs: number): void {
    if (phase === this.phase) return;
    const { heatSource, panel, context } = this;
    this.phase = phase;
    this.trialMs = this.belyingMs = 0;
    this.wait.start(waitMs);
    heatSource.onTrial = phase === "trial";
    // The backup's heat would hide the compressor's, and a furnace can't run with it at all.
    heatSource.triedAlone = heatSource.onTrial && (context.config.furnace || panel.air.believed);
    heatSource.movesValve = phase === "moving-valve";
    context.time.again();
  }

  private report(notRunning: boolean, wrongWay: boolean): void {
    this.context.problems.set(SIGNS["not-running"], notRunning);
    this.context.problems.set(SIGNS["wrong-way"], wrongWay);
  }
}
