import { Countdown, HOUR_MS, MINUTE_MS, SECOND_MS } from "../../../base/timeline";
import {
  COOLING_2,
  type Demand,
  EMERGENCY,
  INVALID,
  type SharedDemand,
  STANDBY,
} from "../../../model/demand";
import type { Shortfall } from "../../../model/faults";
import type { OverrideName } from "../../../model/overrides";
import { SIGNS } from "../../../model/problems";
import { In, Out } from "../../../model/signals";
import { HOLDS } from "../../circuit/holds";
import type { Context } from "../../context";
import { Count, LastingTally } from "../../parts/counts";
import type { Reason } from "../../reasons";
import { DARK, FAULT_PATTERNS, INVALID_DEMAND, type Pattern, STEADY } from "../../relays/patterns";
import type { RelayDriver } from "../../relays/relay-driver";
import { NightSetback } from "../../sensing/night-setback";
import { WaterSource } from "../../water/water-source";
import { Accessories, type AccessoryReason } from "./accessories";
import { Boilerless } from "./boilerless";
import type { DeluxeConfig } from "./config";
import { Reheat } from "./reheat";
import { asksBackup, greatestHeat, thermostatDemand } from "./thermostat";

/** The fan carries off what heat is left in the elements. */
const EMERGENCY_RUN_ON_MS = 60 * SECOND_MS;
const NO_MASTER_MS = 15 * MINUTE_MS;
/** Longer than a long weekend. */
const LONG_SETBACK_MS = 4 * 24 * HOUR_MS;

type DeluxeReason =
  | AccessoryReason
  | "master"
  | "no-master"
  | "low-limit"
  | "setback"
  | "loop-cold"
  | "water-valve"
  | "h-wire"
  | "drying"
  | "test-mode"
  | "invalid-demand";

/** The Aquazone Deluxe D. */
export class DeluxeD extends WaterSource<DeluxeConfig, DeluxeReason> {
  override readonly heatSource: Boilerless;
  readonly accessories: Accessories;
  readonly emergencyRunOn: Countdown;
  /** The demand, G and ESD as this board obeys them. */
  private readonly obeyed = {
    demand: STANDBY,
    fan: false,
    shutdown: false,
    backup: false,
    unsure: false,
  };
  private readonly setback: NightSetback;
  private readonly reheat: Reheat;
  private readonly silence: LastingTally;
  private readonly ignoredHeat: LastingTally;
  private emergency = false;
  private leftShutdown = false;
  private ignoresHeat = false;
  private toldToWait = false;

  constructor(context: Context<DeluxeConfig>) {
    super(context);
    this.setback = new NightSetback(context.time, context.staging);
    this.reheat = new Reheat(context);
    this.heatSource = new Boilerless(context, this.circuit);
    this.accessories = new Accessories(context, this.decision);
    this.silence = new LastingTally(context, Count.noMaster, MINUTE_MS, NO_MASTER_MS);
    this.ignoredHeat = new LastingTally(context, Count.ignoredHeat, HOUR_MS, LONG_SETBACK_MS);
    this.emergencyRunOn = new Countdown(context.time);
    this.decision.explain("ledTest", "test-mode");
    this.decision.explain("ledFault", "last-fault");
  }

  override shared(): SharedDemand {
    return this.obeyed;
  }

  override overrideRefusal(name: OverrideName): string | undefined {
    const { role, mechanicalSetback } = this.context.config;
    if (name === "shed" && role === "slave")
      return "a slave can't tell the night low limit from a call";
    if (name !== "setback" || this.zone) return super.overrideRefusal(name);
    if (role !== "standalone") return "a master can't tell that a slave is locked out, so use NSB";
    return mechanicalSetback ? undefined : "an accessory relay tells the thermostat, so use NSB";
  }

  override indicate(driver: RelayDriver, nowMs: number): void {
    super.indicate(driver, nowMs);
    driver.ledTest.show(this.testing ? STEADY : DARK, nowMs);
    driver.ledFault.show(FAULT_PATTERNS[this.context.memory.fault], nowMs);
  }

  protected override readDemand(): Demand {
    const { config, inputs } = this.context;
    const { obeyed, zone } = this;
    const wasShutdown = obeyed.shutdown;
    const told = this.context.setback && !this.overrideRefusal("setback");
    // A zone has setpoints of its own for the night, so it is never ignored.
    this.setback.update(inputs, config.mechanicalSetback && !zone, told);
    const slave = config.role === "slave";
    if (slave) this.followMaster();
    const asked = slave ? obeyed.demand : this.followThermostat();
    if (this.coldRoom.stage > 0)
      this.raiseTo(this.coldRoomDemand(asked === EMERGENCY), "cold-room");
    this.leftShutdown = wasShutdown && !obeyed.shutdown;
    this.watchSilence();
    obeyed.unsure = zone?.hidesCall === true;
    // Reheat is this board's own. A slave that was told of it would only cool.
    this.reheating = config.reheats && this.reheat.serves(obeyed.demand, this.mayReheat());
    if (!this.reheating) return obeyed.demand;
    this.decision.explain("demand", "reheat");
    return COOLING_2;
  }

  /** Its wires may be ignored, or a slave may have none, so `readDemand` raises the demand itself. */
  protected override callForColdRoom(): void {}

  protected override greatestHeat(): Demand {
    const { inputs, config } = this.context;
    if (this.demand !== INVALID) return this.demand;
    if (config.role !== "slave") return greatestHeat(inputs, config);
    return this.obeyed.backup ? EMERGENCY : INVALID;
  }

  protected decide(): void {
    const { circuit, decision, heatSource, setback } = this;
    this.watch(this.obeyed.shutdown);
    if (this.leftShutdown) this.comeBack(false);
    else if (setback.returned && this.waitsAfterSetback()) this.comeBack(setback.toldOnly);
    if (this.stagger.begun && this.cannotWait()) this.stagger.cancel();

    // Warm water will give this call back, so a cold spell mustn't clear its trips.
    if (this.waitsForWarmWater()) circuit.callHidden = true;
    const mayRun = circuit.trips.phase !== "lockout" && !circuit.stop;
    const needsWater = (heatSource.call || this.compressor.on) && mayRun;
    const noWater = this.accessories.waterFlows(needsWater, this.outputs)
      ? undefined
      : HOLDS.waterValve;
    this.runCompressor(this.directionFor(heatSource.demand), heatSource.hold ?? noWater);
    if (heatSource.tooCold && circuit.trips.shownPhase !== "lockout") {
      decision.set("compressor", false, "loop-cold");
    }
    decision.set("valve", circuit.energisesValve(false), this.valveReason());
    this.runHeaters();

    this.timeRunOn(decision.outputs);
    this.setFans();
    // An accessory copies the fan as it is, and not as it is wanted.
    this.limit();
    const reheating = this.reheating && circuit.serving();
    this.accessories.update(
      circuit.serving() || this.compressor.on || circuit.stuckOn(),
      setback.on,
      reheating,
    );
  }

  protected override sheds(): boolean {
    return this.setback.lowLimit === undefined && super.sheds();
  }

  protected override unmetHeat(): Shortfall | undefined {
    return this.waitsForWarmWater() ? "loop-cold" : super.unmetHeat();
  }

  protected override statusPattern(): Pattern {
    const pattern = super.statusPattern();
    const invalid = pattern === STEADY && this.demand === INVALID;
    this.decision.explain("ledStatus", invalid ? "invalid-demand" : "state");
    return invalid ? INVALID_DEMAND : pattern;
  }

  private mayReheat(): boolean {
    const { config, master } = this.context;
    if (this.zone) return this.zone.allowsReheat;
    return config.role === "slave" ? master !== undefined : !this.ignoringThermostat;
  }

  /** Raises the problems of a master that says nothing, and of a setback that never ends. */
  private watchSilence(): void {
    const { config, master, pins, problems } = this.context;
    const silent = config.role === "slave" && !master;
    problems.set(SIGNS["no-master"], this.silence.follow(silent, !silent));
    // After a restart, the pin shows setback before it counts.
    const over = !this.setback.on && !(pins & In.NSB);
    problems.set(SIGNS["long-setback"], this.ignoredHeat.follow(this.ignoresHeat, over));
  }

  /** Whether the loop is too cold, and nothing else can serve this board's part of the demand. */
  private waitsForWarmWater(): boolean {
    const config = this.context.config;
    return this.heatSource.tooCold && !config.heaters && this.demand.stage >= config.firstStage;
  }

  /** Digital setback has no random start of its own, but a building's thermostats leave it together. */
  private waitsAfterSetback(): boolean {
    const { mechanicalSetback, staggerMs } = this.context.config;
    return mechanicalSetback || staggerMs > 0;
  }

  /** After setback or ESD. `told` is for a setback that only a building's system had asked for. */
  private comeBack(told: boolean): void {
    this.compressor.stagger(this.context.config.randomStartMs);
    this.toldToWait = told;
    // A unit that is already at work has made its first start.
    if (!(this.outputs & (Out.compressor | Out.heat1))) this.stagger.begin();
  }

  private cannotWait(): boolean {
    return (
      this.setback.lowLimit !== undefined ||
      this.coldRoom.stage > 0 ||
      (this.toldToWait && this.isUrgent(this.demand))
    );
  }

  /** Whether the thermostat asks for heat that no override may hold up. */
  private isUrgent(demand: Demand): boolean {
    const { inputs, config } = this.context;
    if (demand === INVALID) return asksBackup(inputs, config);
    return demand === EMERGENCY || (demand.heating && this.heatSource.compressorFailed());
  }

  /** Gives what the wires ask for, though setback may ignore it. */
  private followThermostat(): Demand {
    const inputs = this.context.inputs;
    const heatCool = this.context.config.heatCoolThermostat && !this.zone?.inCharge;
    const wired = thermostatDemand(inputs, this.context.config, heatCool);
    const told = this.setback.ignoring && this.setback.toldOnly;
    const ignoring = this.setback.ignoring && !(told && this.isUrgent(wired));
    this.ignoringThermostat = ignoring;
    this.ignoresHeat = ignoring && wired.heating;
    this.obeyed.fan = !ignoring && (inputs & In.G) !== 0;
    this.obeyed.shutdown = (inputs & In.ESD) !== 0;
    // Otherwise anyone on the network could clear a lockout, past the limits on a reset.
    this.circuit.callHidden = told && wired.stage > 0;
    this.obeyed.demand = ignoring ? STANDBY : wired;
    this.obeyed.backup = this.obeyed.demand === INVALID && asksBackup(inputs, this.context.config);
    if (ignoring) this.decision.explain("demand", "setback");
    const lowLimit = this.setback.lowLimit;
    // Emergency heat says that the compressor is unfit to run, even while setback ignores it.
    if (lowLimit) this.raiseTo(wired === EMERGENCY ? wired : lowLimit, "low-limit");
    return wired;
  }

  /** A low limit takes no heat away. */
  private raiseTo(least: Demand, reason: "low-limit" | "cold-room"): void {
    const { obeyed } = this;
    const { demand } = obeyed;
    if (demand === INVALID && obeyed.backup && this.heatSource.guessed) return;
    if (demand === EMERGENCY && least === EMERGENCY) return;
    if (demand.heating && demand.stage > least.stage) return;
    obeyed.demand = least;
    obeyed.backup = false;
    this.decision.explain("demand", reason);
  }

  /** The master's demand has been through setback, so a slave's own NSB only staggers it. */
  private followMaster(): void {
    const master = this.context.master;
    this.ignoringThermostat = this.ignoresHeat = false;
    this.obeyed.fan = master?.fan === true;
    this.obeyed.shutdown = (this.context.inputs & In.ESD) !== 0 || master?.shutdown === true;
    // Silence isn't the end of the call, or a loose wire would clear every lockout.
    this.circuit.callHidden = !master || master.shutdown || master.unsure === true;
    this.obeyed.backup = master?.backup === true;
    this.decision.explain("demand", master ? "master" : "no-master");
    this.obeyed.demand = master?.demand ?? STANDBY;
  }

  private setFans(): void {
    const { decision, served } = this;
    const { config, inputs } = this.context;
    const stop = this.circuit.stop;
    const emergency = served === EMERGENCY && !stop;
    if (stop) this.emergencyRunOn.cancel();
    else if (this.emergency && !emergency) this.emergencyRunOn.start(EMERGENCY_RUN_ON_MS);
    this.emergency = emergency;
    if (this.emergencyRunOn.running()) return this.setBothFans("running-on");

    const humid = !config.reheats && !this.ignoringThermostat && (inputs & In.H) !== 0;
    if (humid && config.hAsksHighFan && served !== INVALID) return this.setBothFans("h-wire");
    const serving = this.circuit.serving();
    const drying = served === COOLING_2 && !this.reheating && (humid || config.dehumidify);
    if (emergency || (serving && served.stage >= 2 && !drying)) return this.setBothFans("called");

    if (serving) decision.set("fanHigh", false, drying ? "drying" : "uncalled");
    else decision.set("fanHigh", false, this.idleReason());

    if (serving) decision.set("fan", true, "called");
    else if (this.compressor.on) decision.set("fan", true, "for-compressor");
    else if (this.obeyed.fan) decision.set("fan", true, "g-wire");
    else if (this.fanRunOn.running()) decision.set("fan", true, "running-on");
    else decision.set("fan", false, this.idleReason());
  }

  private setBothFans(reason: Reason | DeluxeReason): void {
    const decision = this.decision;
    const heating = (decision.outputs & Out.heat1) !== 0;
    const low = this.circuit.serving() ? "called" : reason;
    decision.set("fan", true, heating ? "for-heaters" : low);
    decision.set("fanHigh", true, heating ? "for-heaters" : reason);
  }
}
