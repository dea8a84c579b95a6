import { Spell, Window } from "./clock";
import { onDemand, Relay, Wire } from "./pins";
import {
  DEFROST_MS,
  MINUTE_MS,
  mustBeOff,
  mustBeOn,
  SECOND_MS,
  SLACK_MS,
  type Verdict,
} from "./rules";
import type { Scene } from "./scene";
import { StarvingRule } from "./starving";
import { Ask } from "./thermostat";

/** A forced defrost of a coil that isn't cold. */
const TRIAL_MS = 30 * SECOND_MS;
/** A `DFT` that has blinked must stay open this long. */
const BLINK_MS = 3 * SECOND_MS;
const LONGEST_ADAPTED_MINUTES = 120;

/** A defrost comes when it is due, lasts while the coil is frosted, and ends at its limit. */
export class DefrostRules {
  /** Whether the coil has surely been frosted since the last run in heating. */
  frostedThroughout = false;
  private frostMs = 0;
  /** Across interruptions, when it is surely the same defrost. */
  private runMs = 0;
  /** Whether `HP` may have ended a defrost, after which they are cut short. */
  private maybeHot = false;
  private readonly closed: Window;
  private readonly frosting: Spell;
  private readonly starving: StarvingRule;

  constructor(scene: Scene) {
    this.closed = new Window(scene.clock, BLINK_MS + SLACK_MS);
    this.frosting = new Spell(scene.clock);
    this.starving = new StarvingRule(scene);
  }

  boot(): void {
    this.frostedThroughout = this.maybeHot = false;
    this.frosting.track(false);
    this.frostMs = this.runMs = 0;
    this.starving.boot();
  }

  judge(scene: Scene): Verdict {
    this.starving.count(scene);
    if (!scene.packaged) return undefined;
    return this.starving.judge(scene) ?? this.judgeByDft(scene);
  }

  private judgeByDft(scene: Scene): Verdict {
    const frosted =
      !onDemand(scene.inputs.settings) &&
      scene.wires.surelyOn(Wire.DFT) &&
      !(scene.calls.maybe & Ask.cooling);
    const heating = scene.on(Relay.compressor) && !scene.on(Relay.valve);
    if (scene.isDefrost(scene.before)) this.runMs += scene.elapsedMs;
    if (this.frosting.lasted(0)) this.frostMs += scene.elapsedAwakeMs;
    if (!frosted || scene.on(Relay.valve)) this.frostMs = 0;
    this.frostedThroughout &&= frosted;
    this.frosting.track(heating && frosted);
    const maybeClosed = this.closed.follow(scene.wires.maybeOn(Wire.DFT));
    this.maybeHot ||= scene.isDefrost(scene.before) && !scene.wires.surelyOn(Wire.HP);
    if (scene.isDefrost(scene.relays)) return this.judgeRunning(scene, maybeClosed);

    const cutShort = scene.isDefrost(scene.before) && this.runMs < DEFROST_MS && !this.maybeHot;
    const owed = cutShort && this.frostedThroughout && !scene.maybeFaulty;
    if (heating || !this.frostedThroughout || this.maybeHot) this.runMs = 0;
    if (heating) this.frostedThroughout = frosted;
    const due = owed || (this.frosting.lasted(SLACK_MS) && this.intervalOver(scene));
    return due && scene.call.lasted(SLACK_MS) ? mustBeOn("gets-defrost", "valve") : undefined;
  }

  private intervalOver({ clock, inputs }: Scene): boolean {
    const { defrostMethod, defrostInterval } = inputs.settings;
    const minutes = defrostMethod === "timed" ? parseInt(defrostInterval) : LONGEST_ADAPTED_MINUTES;
    const intervalMs = minutes * MINUTE_MS;
    return clock.over(intervalMs + SLACK_MS - this.frostMs);
  }

  private judgeRunning(scene: Scene, maybeClosed: boolean): Verdict {
    const dftIgnored = onDemand(scene.inputs.settings) || this.starving.maybeStuck;
    const limitMs = dftIgnored || maybeClosed ? DEFROST_MS : TRIAL_MS;
    if (scene.clock.over(limitMs + SLACK_MS - this.runMs)) {
      return mustBeOff("defrost-limit", "valve");
    }
    const { heaterBanks, defrostHeat } = scene.inputs.settings;
    const cold = heaterBanks !== "0" && defrostHeat === "on" && !scene.on(Relay.heat1);
    return cold && !scene.maybeRateLimited && !scene.troubles.maybeSagged
      ? mustBeOn("gets-heaters", "heat1")
      : undefined;
  }
}
