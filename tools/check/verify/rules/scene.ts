import { Allowance } from "./allowance";
import { Calls } from "./calls";
import { Clock, Spell, Window } from "./clock";
import {
  inRange,
  type Inputs,
  invertedValve,
  isPackaged,
  isWaterSource,
  Relay,
  THERMOSTAT_WIRES,
  Wire,
} from "./pins";
import { SLACK_MS, TEST_MODE_MS } from "./rules";
import { Sharing } from "./sharing";
import { Ask } from "./thermostat";
import { Troubles } from "./troubles";
import { LONGEST_RECOGNITION_MS, SETTLING_MS, Wires } from "./wires";

const VOLTAGE_RECOGNITION_MS = 500;
/** What shows a dead `HP` to be the supply's doing may come this long before or after it. */
const BLINK_MS = 250 + SLACK_MS;
const SUPPLIED_WIRES = THERMOSTAT_WIRES | Wire.OVR;
const SHORTED_ABOVE_F = 500;

/** What the rules know at one moment, all of it from the pins and the settings. */
export class Scene {
  readonly clock = new Clock();
  readonly wires = new Wires(this.clock);
  readonly calls = new Calls(this.clock, this.wires);
  readonly sharing = new Sharing(this.clock);
  readonly troubles: Troubles = new Troubles(this);
  /** The relays themselves, as bits of `Relay`, and those that have closed at this moment. */
  contacts = 0;
  closed = 0;
  /** The same up to this moment and from it, but with `valve` on for cooling, however it is wired. */
  before = 0;
  relays = 0;
  /** Since the last moment. */
  elapsedMs = 0;
  elapsedAwakeMs = 0;
  packaged = false;
  /** Whether the board has been up for long enough to have recognised its inputs. */
  ready = false;
  maybeTesting = false;
  maybeBadVoltage = false;
  maybeShutDown = false;
  surelyShutDown = false;
  /** Whether anything is present that could trip a safety. */
  maybeFaulty = false;
  /** Whether the supply may just have failed. */
  maybeBlink = false;
  /** Whether a relay that is off may be waiting for its rate limit. */
  maybeRateLimited = false;
  /** For how long the compressor has surely been called one way, with nothing to shut it down. */
  readonly call = new Spell(this.clock);
  private readonly uptime = new Spell(this.clock);
  private direction = 0;
  private contactsBefore = 0;
  private readonly allowance = new Allowance();
  private readonly rationed = new Window(this.clock, SLACK_MS);
  private readonly blink = new Window(this.clock, BLINK_MS);
  private readonly testMode = new Window(this.clock, TEST_MODE_MS + SLACK_MS);
  private readonly badVoltage = new Spell(this.clock);
  private readonly voltageDoubt = new Window(this.clock, VOLTAGE_RECOGNITION_MS + SLACK_MS);

  constructor(public inputs: Inputs) {
    this.wires.see(inputs.wires);
  }

  see(inputs: Inputs): void {
    const { settings } = this.inputs;
    if (inputs.settings !== settings) this.call.track(false);
    if (inputs.settings.valveSignal !== settings.valveSignal) this.wires.doubt(Wire.O);
    if (this.inputs.wires & SUPPLIED_WIRES && !(inputs.wires & SUPPLIED_WIRES)) this.blink.open();
    this.wires.see(inputs.wires);
    this.inputs = inputs;
  }

  boot(): void {
    this.calls.boot();
    this.troubles.boot();
    this.allowance.clear();
    this.testMode.close();
    this.uptime.track(false);
    this.badVoltage.track(false);
  }

  startTestMode(): void {
    this.testMode.open();
  }

  update(): void {
    const { inputs, wires, calls, troubles } = this;
    const waterSource = isWaterSource(inputs.settings);
    this.packaged = isPackaged(inputs.settings);
    this.relays = this.contacts ^ invertedValve(inputs.settings);
    this.closed = this.contacts & ~this.contactsBefore & ~Relay.alarm;
    this.contactsBefore = this.contacts;
    wires.settle(inputs.settings.unit === "complete-c", troubles.maybeSettling);
    this.maybeTesting = waterSource && this.testMode.follow(wires.maybeOn(Wire.TEST));
    calls.update(inputs, { relays: this.relays, maybeTesting: this.maybeTesting });
    const recognitionMs = LONGEST_RECOGNITION_MS + (troubles.maybeSettling ? SETTLING_MS : 0);
    this.ready = this.uptime.track(true).lasted(recognitionMs);
    this.maybeBadVoltage = this.voltageDoubt.follow(waterSource && !inRange(inputs.vac));
    troubles.followSupply();
    troubles.followCalls();
    this.sharing.update(calls, inputs, this.on(Relay.alarm), troubles.maybeNoBackup);
    this.updateShutdown(waterSource);
    this.updateRateLimits();
    this.maybeBlink = this.blink.follow((waterSource && inputs.vac < 19) || troubles.dark);
    this.maybeFaulty =
      !wires.surelyOn(Wire.HP) || !wires.surelyOn(Wire.LP) || (waterSource && this.waterFault());
    troubles.followRelays();

    const direction = calls.surely & (Ask.heating | Ask.cooling);
    const called = (calls.surely & Ask.compressor) !== 0 && direction !== 0;
    if (direction !== this.direction) this.call.track(false);
    this.direction = direction;
    this.call.track(called && this.ready && !this.maybeShutDown);
  }

  on(relay: number): boolean {
    return (this.relays & relay) !== 0;
  }

  wasOn(relay: number): boolean {
    return (this.before & relay) !== 0;
  }

  moved(relay: number): boolean {
    return ((this.before ^ this.relays) & relay) !== 0;
  }

  stopped(): boolean {
    return this.wasOn(Relay.compressor) && !this.on(Relay.compressor);
  }

  /** A defrost shows at the pins as cooling with the outdoor fan off. */
  isDefrost(relays: number): boolean {
    const reversed = Relay.compressor | Relay.valve;
    return this.packaged && (relays & (reversed | Relay.outdoorFan)) === reversed;
  }

  /** Whether this is a stop that quiet shift may make, into a defrost or out of one. */
  quietStop(): boolean {
    const shifted =
      this.moved(Relay.valve) && (this.on(Relay.valve) || this.isDefrost(this.before));
    const quiet = this.packaged && this.inputs.settings.quietShift === "on";
    return quiet && shifted && this.stopped() && this.on(Relay.fan);
  }

  private updateRateLimits(): void {
    const { allowance, closed } = this;
    allowance.age(this.elapsedMs);
    if (closed) allowance.take(closed);
    this.clock.wakeIn(allowance.soonestMs);
    this.maybeRateLimited = this.rationed.follow((allowance.spent & ~this.contacts) !== 0);
  }

  private updateShutdown(waterSource: boolean): void {
    const { vac, busLost, master, settings } = this.inputs;
    const esd = settings.unit === "deluxe-d" ? Wire.ESD : 0;
    const bad = waterSource && !inRange(vac);
    const stayedBad = this.badVoltage.track(bad).lasted(VOLTAGE_RECOGNITION_MS + SLACK_MS);
    const ordered =
      busLost || (esd !== 0 && settings.role === "slave" && master?.shutdown === true);
    this.maybeShutDown = ordered || this.maybeBadVoltage || this.wires.maybeOn(esd);
    this.surelyShutDown =
      ordered ||
      (stayedBad && !this.troubles.maybeSenseLost) ||
      (this.ready && this.wires.surelyOn(esd));
  }

  private waterFault(): boolean {
    const { fp1F, fp2F, settings } = this.inputs;
    const warmEnough = fp1F >= parseInt(settings.fp1Limit) && fp2F >= parseInt(settings.fp2Limit);
    const swapped = this.maybeTesting && (this.on(Relay.valve) ? fp1F < fp2F : fp1F > fp2F);
    return !warmEnough || fp1F > SHORTED_ABOVE_F || swapped || this.wires.maybeOn(Wire.CO);
  }
}

/** After a sag, a heater waits out a start's 5 s, and the second bank 2 s more. */
export function heaterSlackMs({ troubles }: Scene): number {
  return (troubles.maybeSagged ? 7100 : 0) + SLACK_MS;
}
