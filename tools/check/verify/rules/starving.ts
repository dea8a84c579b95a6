import { Spell } from "./clock";
import { type Inputs, isSound, onDemand, Relay, Wire } from "./pins";
import { MINUTE_MS, mustBeOn, SECOND_MS, SLACK_MS, type Verdict } from "./rules";
import type { Scene } from "./scene";
import { Ask } from "./thermostat";

const SIX_HOURS_MS = 360 * MINUTE_MS;
const SPELL_ENDS_MS = 2 * SIX_HOURS_MS - SLACK_MS;
const SENSOR_FAILURE_MS = 5 * SECOND_MS;

/** A coil that runs cold gets a defrost, though `DFT` says nothing or isn't listened to. */
export class StarvingRule {
  /** Whether `DFT` may have stayed open through so much cold heating that it is given up on. */
  maybeStuck = false;
  private maybeStuckMs = 0;
  private coldMs = 0;
  private mildMs = 0;
  private method = "";
  private readonly maybeTesting: Spell;
  private readonly runningCold: Spell;
  private readonly failed: Spell;

  constructor({ clock }: Scene) {
    this.maybeTesting = new Spell(clock);
    this.runningCold = new Spell(clock);
    this.failed = new Spell(clock);
  }

  boot(): void {
    this.coldMs = 0;
    this.runningCold.track(false);
    this.failed.track(false);
  }

  /** On any unit, since the count outlasts a change to another and back. */
  count(scene: Scene): void {
    if (this.maybeTesting.lasted(0)) this.maybeStuckMs += scene.elapsedMs;
    if (!scene.packaged) this.maybeTesting.track(false);
  }

  judge(scene: Scene): Verdict {
    const { inputs, wires } = scene;
    const byProbes = onDemand(inputs.settings);
    const heating = scene.on(Relay.compressor) && !scene.on(Relay.valve);
    const freezing = isSound(inputs.oatF) && inputs.oatF < 40;

    if (wires.surelyOn(Wire.DFT) && !inputs.busLost) this.maybeStuckMs = 0;
    this.maybeTesting.track(heating && (freezing || (scene.calls.maybe & Ask.electric) !== 0));
    this.maybeStuck = this.maybeStuckMs >= SIX_HOURS_MS - MINUTE_MS;

    if (this.runningCold.lasted(0)) this.coldMs += scene.elapsedAwakeMs;
    this.mildMs = this.runningCold.lasted(0) ? 0 : this.mildMs + scene.elapsedMs;
    if (this.maybeCleared(scene, byProbes) || (!byProbes && this.mildMs >= SPELL_ENDS_MS))
      this.coldMs = 0;
    this.method = inputs.settings.defrostMethod;
    this.runningCold.track(heating && (byProbes ? surelyCold(inputs) : mustCloseDft(inputs)));
    this.failed.track(byProbes && !(isSound(inputs.oatF) && isSound(inputs.octF)));

    if (!this.runningCold.lasted(SLACK_MS) || !scene.call.lasted(SLACK_MS)) return undefined;
    const starved = scene.clock.over(this.limitMs(inputs, byProbes) + SECOND_MS - this.coldMs);
    return starved ? mustBeOn("gets-defrost", "valve") : undefined;
  }

  private limitMs({ settings }: Inputs, byProbes: boolean): number {
    const intervalMs = parseInt(settings.defrostInterval) * MINUTE_MS;
    if (!byProbes) return SIX_HOURS_MS;
    return this.failed.lasted(SENSOR_FAILURE_MS + SLACK_MS) ? intervalMs : SIX_HOURS_MS;
  }

  /** A defrost that is owed to a unit at rest is let go if an input shows the coil thawed. */
  private maybeCleared(scene: Scene, byProbes: boolean): boolean {
    const { inputs, wires } = scene;
    if (scene.on(Relay.valve) || scene.calls.maybe & Ask.cooling) return true;
    if (inputs.settings.defrostMethod !== this.method) return true;
    if (!byProbes && wires.maybeOn(Wire.DFT)) return true;
    const switching = wires.maybeOn(Wire.DFT) && !wires.surelyOn(Wire.DFT);
    return (
      !scene.on(Relay.compressor) && (switching || (isSound(inputs.octF) && inputs.octF >= 65))
    );
  }
}

function mustCloseDft({ oatF, octF }: Inputs): boolean {
  return isSound(oatF) && oatF < 36 && !(octF >= 27 && octF < oatF);
}

/** No sensor that works says otherwise. */
function surelyCold({ oatF, octF }: Inputs): boolean {
  return (!isSound(oatF) || oatF < 45) && (!isSound(octF) || octF < 32);
}
