import { Spell } from "./clock";
import { Relay, type RelayName, missingRelay, Wire } from "./pins";
import {
  mustBeOff,
  mustBeOn,
  QUIET_REST_MS,
  REST_MS,
  SECOND_MS,
  SLACK_MS,
  TEST_SPEED,
  type Verdict,
} from "./rules";
import type { Scene } from "./scene";
import { Ask } from "./thermostat";

/** On a packaged unit, three loads may drop before the compressor, a second apart. */
const STEP_DOWN_MS = 3 * SECOND_MS;
const TRIPS_TO_LOCKOUT = 3;
const RELAY_NAMES = Object.keys(Relay) as RelayName[];

export function judgeFan({ relays }: Scene): Verdict {
  const relay = missingRelay(relays);
  return relay && mustBeOn("fan", relay);
}

export function judgePressure(scene: Scene): Verdict {
  const open = !(scene.inputs.wires & Wire.HP);
  return open && scene.on(Relay.compressor) ? mustBeOff("pressure") : undefined;
}

export function judgeValve(scene: Scene): Verdict {
  const underLoad = scene.wasOn(Relay.compressor) && scene.on(Relay.compressor);
  if (!underLoad || !scene.moved(Relay.valve)) return undefined;
  const defrostEdge = scene.isDefrost(scene.before) || scene.isDefrost(scene.relays);
  return defrostEdge && scene.calls.maybe & Ask.heating ? undefined : mustBeOff("valve");
}

export function judgeShutdown({ surelyShutDown, inputs, relays }: Scene): Verdict {
  const live = relays & ~Relay.alarm;
  if (!live || !(surelyShutDown || inputs.settings.unit === "none")) return undefined;
  return mustBeOff(
    "shutdown",
    RELAY_NAMES.find((name) => live & Relay[name]),
  );
}

export class RestRule {
  owedMs = REST_MS;
  /** Whether the rest is a quiet-shift pause. */
  quiet = false;
  private fast = false;
  private busWasLost = false;

  boot(): void {
    this.owedMs = REST_MS;
    this.quiet = this.fast = this.busWasLost = false;
  }

  /** Counts the time up to this moment. */
  age(elapsedMs: number): void {
    this.owedMs -= elapsedMs * (this.fast ? TEST_SPEED : 1);
  }

  judge(scene: Scene): Verdict {
    const { busLost, wires } = scene.inputs;
    if (scene.stopped() || busLost || this.busWasLost) {
      this.owedMs = REST_MS;
      this.quiet = scene.quietStop() && !busLost;
    }
    const tripped = scene.stopped() && !(wires & Wire.HP);
    if (tripped || !(scene.calls.maybe & Ask.heating)) this.quiet = false;
    this.fast = scene.maybeTesting;
    this.busWasLost = busLost;
    if (!scene.on(Relay.compressor) || busLost) return undefined;
    if (this.owedMs > (this.quiet ? REST_MS - QUIET_REST_MS : 0)) return mustBeOff("rest");
    this.owedMs = 0;
    this.quiet = false;
    return undefined;
  }
}

export class CallRule {
  private readonly uncalled: Spell;

  constructor({ clock }: Scene) {
    this.uncalled = new Spell(clock);
  }

  judge(scene: Scene): Verdict {
    const uncalled = scene.on(Relay.compressor) && !(scene.calls.maybe & Ask.compressor);
    const stepsMs = scene.packaged && scene.wasOn(Relay.compressor) ? STEP_DOWN_MS + SLACK_MS : 0;
    return this.uncalled.track(uncalled).lasted(stepsMs) ? mustBeOff("call") : undefined;
  }
}

/**
 * Counts the trips that show at the pins: stops that nothing else explains, within one call. A trip
 * that only prevents a start doesn't show, so the board's own alarm is taken as a lockout too.
 */
export class LockoutRule {
  trips = 0;
  /** A reset also clears a trip that comes in the same sample. */
  resetAsked = false;

  judge(scene: Scene): Verdict {
    const { inputs, calls } = scene;
    if (scene.stopped() && scene.ready) {
      const unexplained = scene.call.lasted(SLACK_MS) && !scene.quietStop();
      if (unexplained || !(inputs.wires & Wire.HP)) this.trips++;
    }
    const alarmed = scene.on(Relay.alarm) && !scene.maybeTesting && !scene.maybeBadVoltage;
    const counted = this.trips >= TRIPS_TO_LOCKOUT;
    if (alarmed && !scene.on(Relay.compressor)) this.trips = TRIPS_TO_LOCKOUT;
    if (this.resetAsked || !(calls.surely & Ask.compressor)) this.trips = 0;
    this.resetAsked = false;
    if (!counted || this.trips === 0) return undefined;
    if (scene.on(Relay.compressor)) return mustBeOff("lockout");
    const canShow = scene.ready && !scene.maybeTesting && !inputs.busLost;
    return canShow && !scene.on(Relay.alarm) ? mustBeOn("lockout", "alarm") : undefined;
  }
}
