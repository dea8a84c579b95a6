import { Spell, Window } from "./clock";
import { Relay, Wire } from "./pins";
import {
  MINUTE_MS,
  mustBeOff,
  mustBeOn,
  REST_MS,
  SECOND_MS,
  SLACK_MS,
  type Verdict,
} from "./rules";
import type { Scene } from "./scene";
import { Ask } from "./thermostat";

/** The longest random start. The water valve's and the lag board's waits fit within it. */
const LONGEST_START_DELAY_MS = 80 * SECOND_MS;
/** After a restart or a lost bus, a lockout is kept for this long in case its call returns. */
const CALL_RETURN_MS = 7 * SECOND_MS;
const SECOND_BANK_MS = 10 * MINUTE_MS;
const EMERGENCY_SECOND_BANK_MS = 5 * MINUTE_MS;
const WARM_RECOGNITION_MS = 30 * SECOND_MS;

export class CompressorLiveness {
  /** Whether a safety has had cause to trip during this call. */
  maybeTripped = false;
  private readonly resting: Spell;
  private readonly entitled: Spell;
  private readonly listening: Spell;

  constructor({ clock }: Scene) {
    this.resting = new Spell(clock);
    this.entitled = new Spell(clock);
    this.listening = new Spell(clock);
  }

  boot(): void {
    this.resting.track(false);
    this.listening.track(false);
  }

  judge(scene: Scene): Verdict {
    const running = scene.on(Relay.compressor);
    const delayMs = (scene.packaged ? 0 : LONGEST_START_DELAY_MS) + SLACK_MS;
    this.resting.track(!running && !scene.maybeFaulty && !scene.inputs.busLost);
    const maybeLockedOut = this.maybeLockedOut(scene);
    // The end of setback begins a new random start.
    const staggered = (scene.wires.unsure & Wire.NSB) !== 0;
    this.entitled.track(!maybeLockedOut && !staggered);
    if (!scene.call.lasted(SLACK_MS)) return undefined;
    if (running) return judgeDirection(scene);

    const droppedOut = scene.stopped() && !scene.maybeFaulty && !scene.quietStop();
    const waited = scene.call.lasted(delayMs) && this.entitled.lasted(delayMs);
    const overdue = waited && this.resting.lasted(REST_MS + delayMs);
    return droppedOut || overdue ? mustBeOn("gets-compressor") : undefined;
  }

  /** A lockout excuses the compressor only if it had a cause, and shows on the alarm. */
  private maybeLockedOut(scene: Scene): boolean {
    const { busLost, settings } = scene.inputs;
    this.listening.track(!busLost && settings.unit !== "none");
    if (scene.calls.maybe & Ask.compressor) this.maybeTripped ||= scene.maybeFaulty;
    else if (this.listening.lasted(CALL_RETURN_MS + SLACK_MS)) this.maybeTripped = false;
    return this.maybeTripped && (scene.on(Relay.alarm) || scene.maybeTesting);
  }
}

/** A compressor that runs the wrong way isn't serving the call. */
function judgeDirection(scene: Scene): Verdict {
  const cooling = (scene.calls.surely & Ask.cooling) !== 0;
  if (!cooling && scene.isDefrost(scene.relays)) return undefined;
  if (scene.on(Relay.valve) !== cooling) {
    return (cooling ? mustBeOn : mustBeOff)("gets-compressor", "valve");
  }
  const starved = scene.packaged && !scene.on(Relay.outdoorFan);
  return starved ? mustBeOn("gets-compressor", "outdoorFan") : undefined;
}

export class HeaterLiveness {
  private readonly electric: Spell;
  private readonly emergency: Spell;
  private readonly warmCoils: Window;

  constructor({ clock }: Scene) {
    this.electric = new Spell(clock);
    this.emergency = new Spell(clock);
    this.warmCoils = new Window(clock, WARM_RECOGNITION_MS + SLACK_MS);
  }

  judge(scene: Scene): Verdict {
    const { fp1F, fp2F, settings } = scene.inputs;
    const able = scene.ready && !scene.maybeShutDown && settings.heaterBanks !== "0";
    const asked = able ? scene.calls.surely : 0;
    const maybeWarm = this.warmCoils.follow(fp1F > 45 && fp2F > 110);
    this.emergency.track((asked & Ask.emergency) !== 0);
    if (!this.electric.track((asked & Ask.electric) !== 0).lasted(0)) return undefined;
    if (!scene.on(Relay.heat1)) return mustBeOn("gets-heaters", "heat1");
    if (scene.on(Relay.heat2) || settings.heaterBanks !== "2") return undefined;

    const due = scene.packaged
      ? scene.wires.surelyOn(Wire.W3)
      : this.emergency.lasted(EMERGENCY_SECOND_BANK_MS + SLACK_MS) ||
        (!maybeWarm && this.electric.lasted(SECOND_BANK_MS + SLACK_MS));
    return due ? mustBeOn("gets-heaters", "heat2") : undefined;
  }
}
