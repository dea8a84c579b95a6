import { BackupRules } from "./backup";
import { DefrostRules } from "./defrost";
import { CompressorLiveness, HeaterLiveness } from "./liveness";
import { NoiseRule } from "./noise";
import { type Inputs, invertedValve, Relay, Wire } from "./pins";
import { RateLimitRule } from "./rate-limits";
import type { Breach, Verdict } from "./rules";
import {
  AlarmRule,
  CallRule,
  judgeFan,
  judgePressure,
  judgeReheat,
  judgeRoom,
  judgeShutdown,
  judgeValve,
  LockoutRule,
  RestRule,
} from "./safety";
import { Scene } from "./scene";
import { ServedRule } from "./served";

/**
 * Holds a board to every rule, from its pins alone. Move it to a time, then tell it what happened
 * at that time. It judges each relay write at once, and all else when the instant is over.
 */
export class Checker {
  /** The first rule to be broken. */
  breach: Breach | undefined;
  private readonly scene: Scene;
  private readonly rest = new RestRule();
  private readonly lockout = new LockoutRule();
  private readonly defrost: DefrostRules;
  private readonly call: CallRule;
  private readonly compressor: CompressorLiveness;
  private readonly heaters: HeaterLiveness;
  private readonly served: ServedRule;
  private readonly rateLimits: RateLimitRule;
  private readonly noise: NoiseRule;
  private readonly alarm: AlarmRule;
  private readonly backup: BackupRules;

  /** The board powers up at time 0. */
  constructor(inputs: Inputs) {
    this.scene = new Scene(inputs);
    this.defrost = new DefrostRules(this.scene);
    this.call = new CallRule(this.scene);
    this.compressor = new CompressorLiveness(this.scene);
    this.heaters = new HeaterLiveness(this.scene);
    this.served = new ServedRule(this.scene);
    this.rateLimits = new RateLimitRule(this.scene);
    this.noise = new NoiseRule(this.scene);
    this.alarm = new AlarmRule(this.scene);
    this.backup = new BackupRules(this.scene);
  }

  /** Judges every moment before `timeMs`. */
  moveTo(timeMs: number): void {
    const { clock } = this.scene;
    while (clock.nextMs < timeMs) {
      this.elapse(clock.nextMs - clock.realMs, true);
      this.judge();
    }
    this.elapse(timeMs - clock.realMs, true);
  }

  /** Judges what is waiting for the end of this instant, since another sample comes within it. */
  endSample(): void {
    const { clock } = this.scene;
    if (clock.nextMs <= clock.realMs) this.judge();
  }

  /** Moves on through a time in which the firmware isn't called, and so can't act. */
  stall(durationMs: number): void {
    this.endSample();
    this.elapse(durationMs, false);
    this.judgeLater();
  }

  seeInputs(inputs: Inputs): void {
    this.scene.see(inputs);
    this.judgeLater();
  }

  /** `relays` is bits of `Relay`. */
  seeRelays(relays: number): void {
    if (relays === this.scene.contacts) return;
    const rest = this.scene.contacts & ~(Relay.compressor | Relay.compressorHigh);
    this.scene.contacts = relays;
    // On an open HP the compressor is dropped first, and the rest of that sample's write follows.
    if (relays === rest && !(this.scene.inputs.wires & Wire.HP)) this.judgeLater();
    else this.judge();
  }

  seeCommand(command: string): void {
    if (command === "test") this.scene.startTestMode();
    if (command === "defrost") this.rateLimits.askedToDefrost();
    if (command === "reset") {
      this.lockout.resetAsked = true;
      this.forgetCounts();
    }
    this.judgeLater();
  }

  /** The counts of short calls, sags and a day's trips have been cleared. */
  forgetCounts(): void {
    this.scene.troubles.reset();
  }

  restart(): void {
    const { scene, rest, lockout, defrost, compressor, served, rateLimits, noise } = this;
    for (const part of [scene, rest, lockout, defrost, compressor, served, rateLimits, noise])
      part.boot();
    this.backup.boot();
    this.judgeLater();
  }

  /** What the rules remember besides times, so that a search can tell two histories apart. */
  memory(): (number | boolean)[] {
    const { scene, rest, lockout, defrost, compressor } = this;
    return [
      rest.owedMs > 0,
      rest.quiet,
      lockout.trips,
      defrost.frostedThroughout,
      compressor.maybeTripped,
      this.noise.bridged(),
      scene.maybeTesting,
      scene.sharing.maybeFurnace,
      scene.calls.maybe,
      scene.calls.surely,
    ];
  }

  private elapse(elapsedMs: number, awake: boolean): void {
    const { scene } = this;
    const awakeMs = awake ? elapsedMs : 0;
    scene.clock.realMs += elapsedMs;
    scene.clock.awakeMs += awakeMs;
    scene.elapsedMs += elapsedMs;
    scene.elapsedAwakeMs += awakeMs;
    this.rest.age(elapsedMs);
  }

  private judgeLater(): void {
    this.scene.clock.nextMs = this.scene.clock.realMs;
  }

  /** These two rules speak of the valve's relay, and the others of the way that it points. */
  private atTheRelay(verdict: NonNullable<Verdict>): NonNullable<Verdict> {
    const { rule, relay, shouldBe } = verdict;
    const direction = relay === "valve" && rule !== "shutdown" && rule !== "rate-limits";
    if (!direction || !invertedValve(this.scene.inputs.settings)) return verdict;
    return { rule, relay, shouldBe: shouldBe === "on" ? "off" : "on" };
  }

  private judge(): void {
    const { scene } = this;
    scene.clock.nextMs = Infinity;
    scene.update();
    const { calls, troubles, inputs } = scene;
    const otherAlarm =
      calls.zone.maybeBlind || calls.maybeColdRoom || troubles.maybeAlarm || inputs.busLost;
    const verdict =
      judgeFan(scene) ??
      judgePressure(scene) ??
      judgeValve(scene) ??
      this.rest.judge(scene) ??
      judgeShutdown(scene) ??
      this.backup.judge(scene) ??
      this.call.judge(scene) ??
      this.defrost.judge(scene) ??
      this.compressor.judge(scene) ??
      this.served.judge(scene) ??
      this.lockout.judge(scene, this.served.maybeAlarm || otherAlarm) ??
      this.alarm.judge(
        scene,
        this.served.maybeAlarm || otherAlarm || this.compressor.maybeTripped,
      ) ??
      judgeReheat(scene) ??
      judgeRoom(scene) ??
      this.heaters.judge(scene) ??
      this.rateLimits.judge(scene) ??
      this.noise.judge(scene);
    if (verdict) this.breach ??= { ...this.atTheRelay(verdict), ms: scene.clock.realMs };
    scene.before = scene.relays;
    scene.elapsedMs = scene.elapsedAwakeMs = 0;
  }
}
