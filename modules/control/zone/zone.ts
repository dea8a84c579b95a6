import { Countdown, HOUR_MS, MINUTE_MS, SECOND_MS, Steady, Stopwatch } from "../../base/timeline";
import { Out } from "../../model/signals";
import { DEADBAND_F, type ZoneMode } from "../../model/zone";
import type { Context } from "../context";
import { NightSetback } from "../sensing/night-setback";
import { BACKUP_STAGE, withCall } from "../sensing/thermostat";
import { Room, STEADY_MS } from "./room";
import { Stages } from "./stages";

/** A call begins this far short of its setpoint, and ends this far past it. */
const SWING_F = 0.5;
/** From one start of the compressor to the next: three in an hour. */
const CYCLE_MS = 20 * MINUTE_MS;
/** So that the heat left in the ducts doesn't bring on cooling, or the other way round. */
const CHANGEOVER_MS = 10 * MINUTE_MS;
/** The least time that the backup is off between two calls. */
const BACKUP_REST_MS = 3 * MINUTE_MS;
/** A furnace that had to take over begins the calls for this long, before the compressor tries again. */
const FURNACE_FIRST_MS = 2 * HOUR_MS;
/** After a restart a call returns sooner, or a loop of restarts would leave no time for heat. */
const RETURN_MS = 3 * SECOND_MS;
/** Reheat cools a little, so it needs the room this far over its heating setpoint. */
const REHEAT_MARGIN_F = 1;
/** The least that it heats to is this far over the low limit, so that its swing raises no alarm. */
const OVER_LOW_LIMIT_F = 2;

export type ZonePhase = "idle" | "waiting" | "heating" | "cooling" | "no-room";

/** The unit, as the last pass left it. */
interface Equipment {
  readonly outputs: number;
  readonly defrosting: boolean;
  readonly circuit: { readonly cooling: boolean };
}

/**
 * The board as the room's thermostat. It calls on the same wires as one on the wall would, so a
 * unit's sequence needn't know which it has. docs/develop/design.md draws the phases.
 */
export class Zone {
  phase: ZonePhase = "idle";
  occupied = true;
  /** The setpoints that are in force. The one for heat has the low limit in it, or is -Infinity. */
  heatF = 0;
  coolF = 0;
  /** Whether the last call for the compressor may have been ended by a request, and not by the room. */
  hidesCall = true;
  allowsReheat = false;
  readonly room: Room;
  readonly stages: Stages;
  /** The direction of the call, or of the last one. */
  private cooling = false;
  private compressorOn = false;
  /** What a call that is due is waiting for. */
  private waitsFor: "cycle" | "changeover" | "backupRest" = "cycle";
  /** As they were when the call began. */
  private mode: ZoneMode = "off";
  private setpointF = 0;
  private readonly setback: NightSetback;
  private readonly cycle: Countdown;
  private readonly changeover: Countdown;
  private readonly backupRest: Countdown;
  private readonly starting: Countdown;
  private readonly furnaceFirst: Countdown;
  private readonly cold: Stopwatch;
  private readonly hot: Stopwatch;
  private readonly satisfied: Stopwatch;
  private readonly warmEnough: Steady;

  constructor(
    private readonly context: Context,
    private readonly equipment: Equipment,
  ) {
    const { time, staging } = context;
    this.room = new Room(context);
    this.stages = new Stages(context, this.room);
    this.setback = new NightSetback(time, staging);
    this.cycle = new Countdown(staging);
    this.changeover = new Countdown(staging);
    this.backupRest = new Countdown(staging);
    this.starting = new Countdown(time);
    this.starting.start(2 * RETURN_MS);
    this.furnaceFirst = new Countdown(time);
    this.cold = new Stopwatch(time);
    this.hot = new Stopwatch(time);
    this.satisfied = new Stopwatch(time);
    this.warmEnough = new Steady(time, STEADY_MS);
  }

  /** Puts its call in place of the thermostat's wires, unless it has no room temperature. */
  update(): void {
    const { context, room } = this;
    const { zoneMode, fanAlways } = context.config;
    this.countStart();
    this.chooseSetpoints();
    room.update();
    if (room.lost.on) {
      if (this.phase !== "no-room") this.endCall(true);
      this.phase = "no-room";
      this.allowsReheat = true;
      return;
    }
    if (this.stages.stage > 0) this.serve();
    else this.awaitCall();
    this.allowsReheat = this.mayReheat();

    const fan = fanAlways && this.occupied && zoneMode !== "off";
    const compressor = zoneMode !== "emergency";
    const { inputs, config } = context;
    context.inputs = withCall(inputs, config, this.stages.stage, this.cooling, compressor, fan);
  }

  /** Whether the call is its own, and not that of the wires. */
  get inCharge(): boolean {
    return this.phase !== "no-room";
  }

  /** From the last pass, while it is waiting. */
  waitLeftMs(): number {
    return this[this.waitsFor].leftMs();
  }

  private countStart(): void {
    const on = (this.equipment.outputs & Out.compressor) !== 0;
    if (on && !this.compressorOn) this.cycle.start(CYCLE_MS);
    this.compressorOn = on;
  }

  private chooseSetpoints(): void {
    const { config, inputs, setback } = this.context;
    this.setback.update(inputs, true, setback);
    this.occupied = !this.setback.ignoring;
    const heats = config.zoneMode !== "off" && config.zoneMode !== "cool";
    let heatF = config.heatSetpointF;
    let coolF = config.coolSetpointF;
    if (!this.occupied) {
      // An empty zone never asks for more than an occupied one.
      heatF = Math.min(heatF, config.heatSetbackF);
      coolF = Math.max(coolF, config.coolSetbackF);
    }
    const leastF = config.roomLowLimitF + OVER_LOW_LIMIT_F;
    this.heatF = heats ? Math.max(heatF, leastF) : leastF;
    // A high low limit would otherwise have it heat and cool by turns.
    this.coolF = Math.max(coolF, leastF + DEADBAND_F);
  }

  private mayCool(): boolean {
    const mode = this.context.config.zoneMode;
    return mode === "cool" || mode === "auto";
  }

  private awaitCall(): void {
    const room = this.room;
    const { zoneMode, firstStage } = this.context.config;
    const holdMs = this.starting.running() ? RETURN_MS : STEADY_MS;
    const cold = this.cold.heldFor(room.known && room.below(this.heatF - SWING_F), holdMs);
    const warm = room.known && this.mayCool() && room.above(this.coolF + SWING_F);
    const hot = this.hot.heldFor(warm, holdMs) && !cold;
    this.phase = cold || hot ? "waiting" : "idle";
    if (!cold && !hot) return;

    const backup = cold && (zoneMode === "emergency" || this.furnaceFirst.running());
    this.waitsFor = "cycle";
    if (!backup && !this.runs(hot) && this.cycle.running()) return;
    this.waitsFor = "backupRest";
    if (this.backupRest.running()) return;
    this.waitsFor = "changeover";
    if (hot !== this.cooling && this.changeover.running()) return;
    this.phase = hot ? "cooling" : "heating";
    this.cooling = hot;
    this.mode = zoneMode;
    this.setpointF = hot ? this.coolF : this.heatF;
    this.hidesCall = zoneMode === "emergency";
    this.stages.moveTo(backup ? BACKUP_STAGE : firstStage);
  }

  private serve(): void {
    const { room, stages, cooling } = this;
    const { config, sharedRoomF } = this.context;
    const emergency = config.zoneMode === "emergency";
    const ruledOut = cooling ? !this.mayCool() : emergency !== (this.mode === "emergency");
    if (ruledOut) return this.endCall(true);

    const setpointF = cooling ? this.coolF : this.heatF;
    const past =
      room.known && (cooling ? room.below(setpointF - SWING_F) : room.above(setpointF + SWING_F));
    if (this.satisfied.heldFor(past, STEADY_MS)) {
      return this.endCall(setpointF !== this.setpointF || sharedRoomF !== undefined);
    }
    // A reading that drops out for a moment leaves the call as it is.
    if (!room.known) return;
    const { outputs, defrosting } = this.equipment;
    const working = (outputs & (Out.compressor | Out.heat1)) !== 0 && !defrosting;
    if (cooling) return stages.cool(setpointF, working);

    // A furnace finishes its call, as each change back would be one more start.
    stages.heat(setpointF, working, emergency || config.furnace);
  }

  private endCall(requested: boolean): void {
    if (this.stages.stage > 0) {
      this.hidesCall ||= requested;
      this.changeover.start(CHANGEOVER_MS);
    }
    if (this.equipment.outputs & Out.heat1) {
      this.backupRest.start(BACKUP_REST_MS);
      const tookOver = this.context.config.furnace && this.stages.stage >= BACKUP_STAGE;
      const next = tookOver && this.mode !== "emergency" && !this.furnaceFirst.running();
      if (next) this.furnaceFirst.start(FURNACE_FIRST_MS);
    }
    this.phase = "idle";
    this.stages.moveTo(0);
    this.cold.runWhile(false);
    this.hot.runWhile(false);
    this.satisfied.runWhile(false);
  }

  private mayReheat(): boolean {
    if (!this.occupied || !this.mayCool() || this.phase === "heating") return false;
    const room = this.room;
    const warm = this.warmEnough.follow(room.known && room.above(this.heatF + REHEAT_MARGIN_F));
    if (!warm || this.runs(true)) return warm;
    return !this.cycle.running() && (this.cooling || !this.changeover.running());
  }

  /** A compressor that runs this way already, as for reheat, can be taken over with no new start. */
  private runs(cooling: boolean): boolean {
    return this.compressorOn && this.equipment.circuit.cooling === cooling;
  }
}
