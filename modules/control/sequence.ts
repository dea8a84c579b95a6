import { Countdown } from "../base/timeline";
import {
  type Demand,
  EMERGENCY,
  HEATING_3,
  INVALID,
  type SharedDemand,
  STANDBY,
} from "../model/demand";
import type { Shortfall } from "../model/faults";
import type { Command } from "../model/frame";
import type { OverrideName } from "../model/overrides";
import { maskOf, SIGNS } from "../model/problems";
import { In, Out, OUTPUTS, type State } from "../model/signals";
import { CompressorCircuit } from "./circuit/circuit";
import type { Compressor } from "./circuit/compressor";
import type { Config } from "./config";
import type { Context } from "./context";
import { HeatSource } from "./heat/heat-source";
import { Stagger, STAGGERED } from "./parts/stagger";
import { Starving } from "./parts/starving";
import { Unserved } from "./parts/unserved";
import { Decision, type Reason, type Reasons } from "./reasons";
import { DARK, type Pattern, STATE_PATTERNS, STEADY } from "./relays/patterns";
import type { RelayDriver } from "./relays/relay-driver";
import { LOW_LIMITS } from "./sensing/night-setback";
import { BACKUP_STAGE, withCall } from "./sensing/thermostat";
import { ColdRoom } from "./watch/cold-room";
import { Zone } from "./zone/zone";

const LOADS = Out.compressor | Out.heat1 | Out.heat2;
/** The alarms that say already why the compressor gives no heat. */
const EXPLAIN_NO_HEAT = maskOf("lockout", "wrong-season");

/**
 * What every unit's sequence has. A pass goes one way: the demand, the choice of heat source, the
 * unit's own relays, the limits on them, and the problems. Each is the request that the guard is given.
 */
export abstract class Sequence<UnitConfig extends Config = Config, Own extends string = string> {
  outputs = 0;
  defrosting = false;
  forced = false;
  pausing = false;
  testing = false;
  /** What is asked of the unit. */
  demand: Demand = STANDBY;
  ignoringThermostat = false;
  /** Whether it cools only to dry the air, and warms that air again. */
  reheating = false;
  readonly decision = new Decision<Own>();
  /** For the status and the log. Control never reads it. */
  readonly why: Readonly<Reasons<Own>> = this.decision.why;
  readonly circuit: CompressorCircuit;
  readonly compressor: Compressor;
  readonly heatSource: HeatSource<Config, Own>;
  readonly unserved: Unserved;
  readonly stagger: Stagger;
  readonly fanRunOn: Countdown;
  /** There is one if the board is the room's thermostat. */
  readonly zone: Zone | undefined;
  readonly coldRoom: ColdRoom;
  private readonly starving: Starving;
  private poweredUp = false;

  constructor(readonly context: Context<UnitConfig>) {
    this.circuit = new CompressorCircuit(context, this);
    this.compressor = this.circuit.compressor;
    this.heatSource = new HeatSource(context, this.circuit);
    this.unserved = new Unserved(context, this.circuit.trips);
    this.starving = new Starving(context);
    this.stagger = new Stagger(context, this.compressor);
    this.fanRunOn = new Countdown(context.time);
    this.zone = context.config.zoned ? new Zone(context, this) : undefined;
    this.coldRoom = new ColdRoom(context);
  }

  update(): void {
    const { circuit, decision, zone } = this;
    const rateLimits = this.context.rateLimits;
    circuit.beginPass();
    if (rateLimits.spent) rateLimits.renew();
    if (!this.poweredUp) this.powerUp();
    if (this.stagger.begun) this.stagger.update();

    decision.begin();
    zone?.update();
    decision.explain("demand", zone?.inCharge ? "zone" : "wires");
    this.coldRoom.update((this.outputs & Out.fan) !== 0);
    if (this.coldRoom.stage > 0) this.callForColdRoom();
    this.demand = this.readDemand();
    // Otherwise anyone on the network could clear a lockout, by moving a setpoint and back.
    if (zone) circuit.callHidden = zone.hidesCall;
    this.heatSource.choose(this.demand, this.greatestHeat());
    this.decide();
    if (this.heatSource.movesValve) this.moveValve();
    this.limit();
    decision.end();

    const outputs = circuit.stop ? 0 : decision.outputs;
    const closed = outputs & ~this.outputs;
    if (closed) rateLimits.count(closed);
    this.outputs = outputs;
    this.report(closed);
  }

  /** Chooses the pattern of the alarm relay and of each LED. */
  indicate(driver: RelayDriver, nowMs: number): void {
    driver.alarm.show(this.alarmPattern(), nowMs);
    driver.ledStatus.show(this.statusPattern(), nowMs);
  }

  state(): State {
    const { stop, supply, trips } = this.circuit;
    const phase = trips.shownPhase;
    if (stop) return stop;
    if (supply.senseLost) return "voltage";
    if (phase === "lockout") return phase;
    if (this.defrosting) return "defrost";
    if (phase === "retry") return phase;
    return this.ignoringThermostat ? "setback" : "normal";
  }

  /** Why a command would do nothing just now, if it would. */
  refusal(command: Command): string | undefined {
    if (command === "reset") return undefined;
    if (command === "defrost") return "only a packaged unit defrosts";
    return "only a water-source unit has a test mode";
  }

  /** Why this unit, as it is set, can't take an override. */
  overrideRefusal(name: OverrideName): string | undefined {
    if (name === "room") return this.zone ? undefined : "demandFrom isn't zone";
    if (name === "furnace") return this.context.config.furnace ? undefined : "there is no furnace";
    if (name === "setback" && !this.zone) {
      return "this unit has no night low limit, so it takes no setback";
    }
    return name === "outdoor" ? "this unit has no use for the outdoor temperature" : undefined;
  }

  /** A coil that would trip the compressor, were it running. */
  unsafeCoil(): "fp1" | "fp2" | undefined {
    return undefined;
  }

  /** From the last pass, until the coil above a furnace has cooled. */
  afterFurnaceMs(): number {
    return 0;
  }

  /** From the last pass. */
  testLeftMs(): number {
    return 0;
  }

  /** Whether the backup is serving a demand that doesn't ask for it. */
  standsIn(): boolean {
    const heatSource = this.heatSource;
    return heatSource.standsIn() || (heatSource.guessed && heatSource.demand.electric);
  }

  /** What a master tells its slaves, if this unit can be one. */
  shared(): SharedDemand | undefined {
    return undefined;
  }

  protected readDemand(): Demand {
    return STANDBY;
  }

  /** The least heat that a cold room gets. Emergency heat keeps the compressor off, while the backup works. */
  protected coldRoomDemand(emergency: boolean): Demand {
    if (!emergency) return LOW_LIMITS[this.coldRoom.stage - 1];
    return this.heatSource.hasBackup() ? EMERGENCY : HEATING_3;
  }

  /** Puts that demand on the thermostat's wires, and takes no heat away. */
  protected callForColdRoom(): void {
    const context = this.context;
    const { inputs, config } = context;
    const backup = inputs & (In.W | In.W2 | In.W3);
    const demand = this.coldRoomDemand(backup !== 0 && !(inputs & (In.Y | In.Y1 | In.Y2)));
    const stage = demand.electric ? BACKUP_STAGE : demand.stage;
    const kept = backup | (inputs & In.Y2);
    context.inputs = withCall(inputs, config, stage, false, demand !== EMERGENCY) | kept;
    this.decision.explain("demand", "cold-room");
  }

  /** The greatest heat that the wires can mean, which is the demand unless they contradict each other. */
  protected greatestHeat(): Demand {
    return this.demand;
  }

  /** Serves the demand with the source that was chosen, by setting each relay in the `decision`. */
  protected abstract decide(): void;

  /** The first step of the first pass. */
  protected powerUp(): void {
    this.poweredUp = true;
    this.circuit.powerUp();
    this.stagger.begin();
  }

  protected alarmPattern(): Pattern {
    const decision = this.decision;
    const problems = this.context.problems;
    if (this.circuit.stop === "hardware") {
      decision.explain("alarm", "hardware");
      return STEADY;
    }
    if (!problems.alarms) {
      decision.explain("alarm", "no-alarm");
      return DARK;
    }
    decision.explain("alarm", problems.has(SIGNS.lockout) ? "tripped" : "problem");
    return STEADY;
  }

  protected statusPattern(): Pattern {
    return STATE_PATTERNS[this.state()];
  }

  /** The direction follows the last demand that had one. */
  protected directionFor(demand: Demand): boolean {
    return demand.cooling || (this.circuit.cooling && !demand.heating);
  }

  protected valveReason(): Reason {
    const demand = this.heatSource.demand;
    if (demand === INVALID) return "held";
    return demand.cooling || demand.heating ? "set" : "left";
  }

  /** Why a fan that nothing asks for is off. */
  protected idleReason(): Reason {
    if (this.circuit.trips.shownPhase === "lockout") return "tripped";
    return !this.circuit.call && this.demand.stage > 0 ? "as-compressor" : "uncalled";
  }

  /** Starts the fan's run-on when the last of the `outputs` that need it stops. */
  protected timeRunOn(outputs: number): void {
    if (this.circuit.stop) this.fanRunOn.cancel();
    else if (this.outputs & LOADS && !(outputs & LOADS)) {
      this.fanRunOn.start(this.context.config.fanOffDelayMs);
    }
  }

  /** Applies what overrides any unit: a stuck compressor, the stagger and the rate limits. Doing it twice does no harm. */
  protected limit(): void {
    const decision = this.decision;
    const rateLimits = this.context.rateLimits;
    if (this.circuit.stuckOn()) this.overturn(Out.fan & ~decision.outputs, true, "problem");
    if (this.stagger.holding) {
      this.overturn(decision.outputs & STAGGERED & ~this.outputs, false, "staggered");
    }
    if (!rateLimits.spent) return;
    const allowed = rateLimits.allow(decision.outputs, this.outputs);
    this.overturn(decision.outputs & ~allowed, false, "rationed");
    this.overturn(allowed & ~decision.outputs, true, "kept-on");
  }

  /** Why heat that a wire asks for isn't being given, when nothing heats. */
  protected unmetHeat(): Shortfall | undefined {
    if (!this.demand.heating) return undefined;
    return this.demand === EMERGENCY && !this.context.config.heaters ? "no-heaters" : "no-start";
  }

  private moveValve(): void {
    this.decision.set("valve", !(this.decision.outputs & Out.valve), "problem");
  }

  private overturn(relays: number, on: boolean, reason: Reason): void {
    for (let i = 0; i < OUTPUTS.length; i++) {
      if (relays & Out[OUTPUTS[i]]) this.decision.set(OUTPUTS[i], on, reason);
    }
  }

  /** Raises and ends the problems that every unit may have. */
  private report(closed: number): void {
    const { circuit, outputs } = this;
    const { stop, trips } = circuit;
    const problems = this.context.problems;
    const before = problems.alarms;
    if (!stop) trips.showCause();
    if (closed || circuit.sags.watching || circuit.supply.down)
      circuit.sags.update(outputs, closed);
    const excused = trips.tripped || this.pausing || this.testing || stop === "hardware";
    const call = circuit.call && stop !== "shutdown";
    circuit.shortRuns.update(call, this.compressor.on, excused);
    circuit.shortRuns.followBackup(this.demand.electric, excused || circuit.supply.muted);
    this.heatSource.follow(outputs);
    problems.set(SIGNS.lockout, trips.shownPhase === "lockout");
    problems.set(SIGNS.hardware, stop === "hardware");
    problems.set(SIGNS.shutdown, stop === "shutdown");
    this.reportUnserved();
    // The choice of heat source goes by them.
    if (problems.alarms !== before) this.context.time.again();
  }

  private reportUnserved(): void {
    const { circuit, unserved, starving } = this;
    const problems = this.context.problems;
    const backup = (this.outputs & Out.heat1) !== 0 && !this.heatSource.fillsGap();
    const heats = backup || (this.compressor.on && !circuit.cooling);
    const explained = circuit.stop === "shutdown" || (problems.alarms & EXPLAIN_NO_HEAT) !== 0;
    let shortfall: Shortfall | undefined;
    if (this.demand === INVALID) shortfall = "invalid";
    else if (!heats) shortfall = this.unmetHeat();
    if (explained) shortfall = undefined;

    const paused = circuit.stop !== undefined;
    const hidden = circuit.stop === "hardware" || circuit.supply.muted;
    if (shortfall || unserved.counting) unserved.update(shortfall, paused, hidden);
    if (!shortfall && !starving.counting) return;
    if (unserved.alarm) starving.clear();
    const missing = shortfall !== undefined && !heats && !paused && !unserved.alarm;
    const starved = starving.update(missing, heats);
    problems.set(SIGNS.starved, starved && this.demand.heating);
  }
}
