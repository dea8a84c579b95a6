import { Countdown } from "../../../base/timeline";
import { type Demand, EMERGENCY, INVALID } from "../../../model/demand";
import type { Shortfall } from "../../../model/faults";
import type { Command } from "../../../model/frame";
import type { OverrideName } from "../../../model/overrides";
import { In, Out } from "../../../model/signals";
import type { Hold } from "../../circuit/holds";
import type { Context } from "../../context";
import { Defrost } from "../../defrost/defrost";
import { AirHeatSource, type BackupHold, type BackupReason } from "../../heat/air-heat-source";
import type { Reason } from "../../reasons";
import { asksCooling, heatOf, heatPumpDemand, stagedDemand } from "../../sensing/thermostat";
import { Sequence } from "../../sequence";
import type { PackagedConfig } from "./config";
import { StepDown } from "./step-down";

const HEATERS = Out.heat1 | Out.heat2;

type PackagedReason =
  | BackupReason
  | "stepping-down"
  | "no-y2"
  | "one-stage"
  | "no-w3"
  | "defrosting"
  | "equalising"
  | "stopped-for-defrost"
  | "defrost-heat"
  | "no-defrost-heat"
  | "cooling-heaters"
  | "drawing-air"
  | "with-compressor"
  | "for-second-stage";

/** An air-source unit, such as the Carrier 50ZHA, with one compressor stage or two. */
export class Packaged extends Sequence<PackagedConfig, PackagedReason> {
  override readonly heatSource: AirHeatSource;
  readonly defrost: Defrost;
  readonly heaterRunOn: Countdown;
  private readonly stepDown: StepDown;

  constructor(context: Context<PackagedConfig>) {
    super(context);
    this.heatSource = new AirHeatSource(context, this.circuit);
    this.defrost = this.circuit.defrost = new Defrost(context, this.circuit);
    this.heaterRunOn = new Countdown(context.time);
    this.stepDown = new StepDown(context.time);
    this.coldRoom.ducted = !this.zone;
  }

  override refusal(command: Command): string | undefined {
    if (command !== "defrost") return super.refusal(command);
    if (this.defrosting) return "it is already in defrost";
    const { call, cooling } = this.circuit;
    if (call && this.compressor.on && !cooling) return this.defrost.forceRefusal();
    return "a defrost needs the compressor running in heating";
  }

  override afterFurnaceMs(): number {
    return this.heatSource.furnace.cooling.leftMs();
  }

  override overrideRefusal(name: OverrideName): string | undefined {
    if (name === "shed" && this.context.config.furnace) return "a furnace isn't electric heat";
    return name === "outdoor" ? undefined : super.overrideRefusal(name);
  }

  override standsIn(): boolean {
    const { forCold, forPeak } = this.heatSource;
    return super.standsIn() || ((forCold || forPeak) && this.context.config.heaters !== 0);
  }

  protected override powerUp(): void {
    const { config, memory } = this.context;
    super.powerUp();
    this.defrost.powerUp();
    // The valve rests unpowered, unless a defrost may come with the first start: one begins from heating.
    this.circuit.cooling = config.valveHeats && !memory.defrostOwed && memory.defrostMs === 0;
  }

  protected override readDemand(): Demand {
    const { inputs, config } = this.context;
    const cooling = asksCooling(inputs & In.O, config);
    const y1 = config.takesY2Alone && inputs & In.Y2 ? In.Y1 : 0;
    if (config.twoStage) return stagedDemand(inputs | y1, inputs & In.W2, cooling);
    return heatPumpDemand(inputs, inputs & (In.Y1 | In.Y2) ? 1 : 0, inputs & In.W2, cooling);
  }

  protected override greatestHeat(): Demand {
    const { inputs, config } = this.context;
    const demand = this.demand;
    const loneW3 = inputs & In.W3 && !demand.electric && !demand.cooling;
    if (demand !== INVALID && !loneW3) return demand;
    const stage = demand === INVALID ? 2 : demand.stage;
    return heatOf(stage, inputs & (In.W2 | In.W3), asksCooling(inputs & In.O, config), config);
  }

  protected decide(): void {
    const { circuit, defrost, heatSource } = this;
    const { demand, call } = heatSource;
    const config = this.context.config;
    circuit.supply.update("sound", call);

    // A compressor that may not be turning, or turns the wrong way, neither frosts a coil nor clears it.
    const sound = !heatSource.unfit();
    const heats = call && demand.heating && sound;
    const leavesDefrost = defrost.active && !heats;
    defrost.update(heats, demand.cooling);
    // A defrost is finished first, whichever source is to heat.
    const hold = defrost.active ? undefined : heatSource.hold;
    const runs = circuit.run(call, this.directionFor(demand), hold) && !leavesDefrost;
    const halted = circuit.halted || leavesDefrost;
    if (halted || (hold && hold.stops !== "never")) defrost.interrupt();

    const secondStage = (this.context.inputs & In.Y2) !== 0 || heatSource.takesFurnaceCall;
    const highStage = config.twoStage && secondStage;
    const banks = heatSource.banks();
    const backupHold = banks ? heatSource.backupHold(defrost.active) : undefined;
    let wanted = backupHold ? 0 : banks & heatSource.usableBanks();
    if (runs) wanted |= highStage ? Out.compressor | Out.compressorHigh : Out.compressor;
    let loads = this.stepLoadsDown(wanted, halted);

    this.compressor.switch((loads & Out.compressor) !== 0);
    defrost.follow(!circuit.cooling && sound, (loads & Out.compressorHigh) !== 0, demand.electric);
    this.defrosting = defrost.active;
    this.forced = defrost.kind !== "due";
    this.pausing = defrost.pausing;
    if (this.defrosting && config.defrostHeat && !heatSource.sheds()) loads |= Out.heat1;
    loads &= ~HEATERS | heatSource.usableBanks();
    if (config.furnace)
      heatSource.furnace.follow((loads & Out.heat1) !== 0, this.defrosting, this.compressor.on);

    this.setCompressor(loads, highStage, hold);
    this.setHeater("heat1", loads, backupHold);
    this.setHeater("heat2", loads, backupHold);
    this.setOutdoorUnit();
    this.setFans(loads, highStage);
  }

  protected override unmetHeat(): Shortfall | undefined {
    if (this.heatSource.forCold && !this.context.config.heaters) return "too-cold";
    return super.unmetHeat() ?? (this.context.inputs & In.W3 ? "no-w2" : undefined);
  }

  /** Gives the loads that are on: those that are `wanted`, and any that await their turn to drop. */
  private stepLoadsDown(wanted: number, halted: boolean): number {
    const atOnce =
      halted || this.heatSource.demand === INVALID || (this.defrost.pausing && this.compressor.on);
    // A furnace that waited for its turn could outlast a defrost.
    const mayWait = this.context.config.furnace ? this.outputs & ~HEATERS : this.outputs;
    return this.stepDown.update(this.circuit.stop ? 0 : wanted, atOnce ? 0 : mayWait);
  }

  private setCompressor(loads: number, highStage: boolean, hold?: Hold<PackagedReason>): void {
    const decision = this.decision;
    const stepping = this.stepDown.waiting;
    if (stepping & Out.compressor) decision.set("compressor", true, "stepping-down");
    else decision.set("compressor", this.compressor.on, this.circuit.reason(hold));

    const unwanted = this.context.config.twoStage ? "no-y2" : "one-stage";
    if (stepping & Out.compressorHigh) decision.set("compressorHigh", true, "stepping-down");
    else if (!highStage) decision.set("compressorHigh", false, unwanted);
    else decision.set("compressorHigh", (loads & Out.compressorHigh) !== 0, "as-compressor");
  }

  private setHeater(bank: "heat1" | "heat2", loads: number, hold: BackupHold | undefined): void {
    const decision = this.decision;
    if (!(this.context.config.heaters & Out[bank])) decision.set(bank, false, "no-bank");
    else if (loads & Out[bank]) decision.set(bank, true, this.whyHeating(Out[bank]));
    else if (hold && bank === "heat1") decision.hold(bank, hold);
    else decision.set(bank, false, hold ?? this.whyNotHeating(Out[bank]));
  }

  private whyHeating(bank: number): Reason | PackagedReason {
    const heatSource = this.heatSource;
    if (this.stepDown.waiting & bank) return "stepping-down";
    if (this.demand.electric) return "called";
    if (heatSource.forCold) return "for-cold";
    if (heatSource.forPeak) return "for-peak";
    return this.standsIn() ? "standing-in" : "defrost-heat";
  }

  private whyNotHeating(bank: number): Reason | PackagedReason {
    const heatSource = this.heatSource;
    if (this.circuit.sags.barred & bank) return "after-sag";
    if (this.defrosting && heatSource.sheds()) return "shed";
    if (heatSource.demand.electric || heatSource.standsIn()) return "no-w3";
    return this.defrosting && bank === Out.heat1 ? "no-defrost-heat" : "uncalled";
  }

  private setOutdoorUnit(): void {
    const { decision, defrosting } = this;
    const equalising = !this.circuit.cooling && this.defrost.equalising.running();
    const valve = this.circuit.energisesValve(defrosting || equalising);
    if (defrosting) decision.set("valve", valve, "defrosting");
    else decision.set("valve", valve, equalising ? "equalising" : this.valveReason());
    if (defrosting) decision.set("outdoorFan", false, "stopped-for-defrost");
    else if (this.compressor.on) decision.set("outdoorFan", true, "with-compressor");
    else if (this.circuit.stuckOn()) decision.set("outdoorFan", true, "problem");
    else decision.set("outdoorFan", false, "as-compressor");
  }

  private setFans(loads: number, highStage: boolean): void {
    const decision = this.decision;
    const serving = this.circuit.serving();
    this.timeRunOn(loads);
    if (loads & HEATERS) {
      decision.set("fan", true, "for-heaters");
      return decision.set("fanHigh", true, "for-heaters");
    }
    if (this.circuit.stop) this.heaterRunOn.cancel();
    else if (this.outputs & HEATERS) this.heaterRunOn.start(this.context.config.heaterRunOnMs);

    if (loads & Out.compressorHigh) decision.set("fanHigh", true, "for-second-stage");
    else if (serving && highStage) decision.set("fanHigh", true, "called");
    else decision.set("fanHigh", false, this.idleReason());

    if (serving) decision.set("fan", true, "called");
    else if (loads) decision.set("fan", true, "for-compressor");
    else if (this.fanRunOn.running()) decision.set("fan", true, "running-on");
    else if (this.heaterRunOn.running()) decision.set("fan", true, "cooling-heaters");
    else if (this.coldRoom.phase === "drawing") decision.set("fan", true, "drawing-air");
    else if (!(this.context.inputs & In.G)) decision.set("fan", false, this.idleReason());
    else decision.set("fan", true, this.demand === EMERGENCY ? "called" : "g-wire");
  }
}
