import { MINUTE_MS } from "../../../modules/base/timeline";
import { Out } from "../../../modules/model/signals";
import type { Plant } from "../../sim/plant/plant";

const HEATERS = Out.heat1 | Out.heat2;

/** The truth about a plant, with how long some things have been so. */
export class Scene {
  idleMs = 0;
  runMs = 0;
  sinceDefrostMs = Infinity;
  unbiddenMs = 0;
  firstBankMs = 0;
  backupOffMs = Infinity;

  constructor(readonly plant: Plant) {}

  get compressor(): boolean {
    return (this.plant.relays & Out.compressor) !== 0;
  }

  /** A start has just had time to move the slowest sensor. */
  get started(): boolean {
    return this.runMs > 5 * MINUTE_MS && this.runMs < 10 * MINUTE_MS;
  }

  get fullStage(): boolean {
    const { design, relays } = this.plant;
    return this.compressor && (!design.twoStage || (relays & Out.compressorHigh) !== 0);
  }

  get backup(): boolean {
    return (this.plant.relays & HEATERS) !== 0;
  }

  get heatWanted(): boolean {
    return this.plant.thermostat.stage > 0 && !this.plant.thermostat.cooling;
  }

  get toldToCool(): boolean {
    return ((this.plant.relays & Out.valve) !== 0) !== this.plant.design.valveHeats;
  }

  get defrosting(): boolean {
    const { design, relays } = this.plant;
    return this.compressor && this.toldToCool && !design.water && !(relays & Out.outdoorFan);
  }

  get reversed(): boolean {
    return this.compressor && !this.defrosting && this.plant.circuit.cooling !== this.toldToCool;
  }

  /** The backup's heat has left the supply air, and the weather has left a return that is outdoors. */
  get alone(): boolean {
    const { furnace, air } = this.plant.design;
    if (air.outside && this.runMs < 5 * MINUTE_MS) return false;
    return this.backupOffMs > (furnace ? 15 : 3) * MINUTE_MS;
  }

  pass(ms: number): void {
    this.idleMs = this.compressor ? 0 : this.idleMs + ms;
    this.sinceDefrostMs = this.defrosting ? 0 : this.sinceDefrostMs + ms;
    this.runMs = this.compressor ? this.runMs + ms : 0;
    this.unbiddenMs = !this.compressor && this.plant.circuit.turning ? this.unbiddenMs + ms : 0;
    this.firstBankMs = this.plant.relays & Out.heat1 ? this.firstBankMs + ms : 0;
    this.backupOffMs = this.backup ? 0 : this.backupOffMs + ms;
  }
}

/**
 * A fault may lie hidden until its part is used, so the time to name it is counted only while it
 * shows. Each name completes "within 15 min of".
 */
export const SHOWINGS = {
  failing: () => true,
  calls: (scene) =>
    scene.plant.thermostat.stage > 0 && !(scene.plant.design.furnace && scene.backup),
  "calls for heat": (scene) => scene.heatWanted,
  "calls for backup": (scene) => scene.heatWanted && scene.plant.thermostat.stage > 2,
  "calls for a start": (scene) =>
    scene.plant.thermostat.stage > 0 &&
    !scene.compressor &&
    !(scene.plant.design.furnace && scene.backup),
  "no heat": (scene) => scene.heatWanted && !scene.compressor && !scene.backup,
  running: (scene) => scene.compressor,
  "running beyond 6 min": ({ runMs }) => runMs > 6 * MINUTE_MS,
  "running alone": (scene) => scene.compressor && scene.alone && !scene.defrosting,
  "full-stage running in air over 25 °F, defrosts aside": ({ fullStage, sinceDefrostMs, plant }) =>
    fullStage && sinceDefrostMs > 4 * MINUTE_MS && plant.outdoors.temperatureF > 27,
  "full-stage running in air over 45 °F": ({ fullStage, plant }) =>
    fullStage && plant.outdoors.temperatureF > 45,
  "running 5 to 10 min after a start": (scene) => scene.started,
  "running 5 to 10 min after a start in heating": (scene) => scene.started && !scene.toldToCool,
  "running 5 to 10 min after a start in air over 25 °F": ({ started, plant }) =>
    started && plant.outdoors.temperatureF > 27,
  heating: (scene) => scene.compressor && !scene.toldToCool,
  "heating in air under 30 °F": (scene) =>
    scene.compressor && !scene.toldToCool && scene.plant.outdoors.temperatureF < 29.5,
  "running unbidden": (scene) => !scene.compressor && scene.plant.circuit.turning,
  "running unbidden beyond 20 min": (scene) => scene.unbiddenMs > 20 * MINUTE_MS,
  "rest beyond 20 min": (scene) => scene.idleMs > 20 * MINUTE_MS,
  "running the wrong way": (scene) => scene.reversed,
  "running the wrong way alone": (scene) =>
    scene.reversed && scene.alone && scene.runMs > 3 * MINUTE_MS,
  "running out of season": ({ compressor, defrosting, toldToCool, plant }) =>
    compressor &&
    !defrosting &&
    (toldToCool ? plant.outdoors.temperatureF < 32 : plant.outdoors.temperatureF > 88),
  "backup alone": (scene) => scene.backup && !scene.compressor && !scene.plant.design.furnace,
  "backup beyond 10 min, with the compressor off": ({ firstBankMs, idleMs, plant }) =>
    Math.min(firstBankMs, idleMs) > 10 * MINUTE_MS && plant.air.backupBtuh === 0,
} satisfies Record<string, (scene: Scene) => boolean>;
export type Showing = keyof typeof SHOWINGS;
