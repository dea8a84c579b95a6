import { Spell, Sum, Window } from "./clock";
import {
  hasFurnace,
  inRange,
  type Inputs,
  isSound,
  isWaterSource,
  Relay,
  THERMOSTAT_WIRES,
  Wire,
} from "./pins";
import { HOUR_MS, MINUTE_MS, REST_MS, SECOND_MS, SLACK_MS, TEST_SPEED } from "./rules";
import type { Scene } from "./scene";
import { Ask } from "./thermostat";

const DAY_MS = 24 * HOUR_MS;
const SWITCHES = Wire.HP | Wire.LP;
const SUPPLIED_WIRES = THERMOSTAT_WIRES | Wire.OVR;
const CALLING_WIRES = SUPPLIED_WIRES | Wire.NSB | Wire.ESD;
const HEATERS = Relay.heat1 | Relay.heat2;
/** The supply's return may take this long to count. */
const RETURN_MS = SECOND_MS;
const THERMOSTAT_START_MS = 6 * MINUTE_MS;
const OUTAGE_MS = 15 * MINUTE_MS;
const WRONG_SEASON_MS = 30 * MINUTE_MS;
/** Thirty seconds, and the time in which each end of a call may count. */
const SHORT_MS = 35 * SECOND_MS;
/** Two seconds, and the half that a sag takes to count. */
const SAG_MS = 3 * SECOND_MS;
const ANY_HEAT = Ask.compressor | Ask.heating | Ask.answer | Ask.electric | Ask.emergency;

/**
 * Which problems may stand, and which surely do. The pins don't show all that the board counts, so
 * each count here is never less than the board's, and each outlasts a restart.
 */
export class Troubles {
  maybeAlarm = false;
  surelyAlarm = false;
  maybeUnpowered = false;
  /** Whether both switches and every wire are dead. */
  dark = false;
  /** Whether a thermostat's silence may be taken for a want of power. */
  maybeMuted = false;
  /** Whether `VAC` may be disbelieved, so that the unit heats though it reads nothing. */
  maybeSenseLost = false;
  maybeRepeatedTrips = false;
  /** Whether the wires may be taking 2 s to count. */
  maybeSettling = false;
  /** Whether a heater may be kept waiting for a few seconds, and whether for hours. */
  maybeSagged = false;
  maybeNoBackup = false;
  private shorts = 0;
  private sags = 0;
  private trips = 0;
  private nextTripMs = 0;
  private closedAwakeMs = -Infinity;
  private settlingUntilMs = -Infinity;
  /** What can begin or end a call, as it was at its last change. */
  private levels = 0;
  private asked = 0;
  private master: Inputs["master"];
  private changedMs = -Infinity;
  private readonly unpowered: Window;
  private readonly muted: Window;
  private readonly mending: Window;
  private readonly deadVac: Window;
  private readonly sagged: Window;
  private readonly outage = new Sum();
  private readonly silence = new Sum();
  private readonly contradiction = new Sum();
  private readonly wrongSeason = new Sum();
  private readonly furnaceCall = new Sum();
  private readonly sureOutage: Spell;
  private readonly sureSilence: Spell;
  private readonly sureWrongSeason: Spell;

  constructor(private readonly scene: Scene) {
    const { clock } = scene;
    this.unpowered = new Window(clock, RETURN_MS);
    this.muted = new Window(clock, THERMOSTAT_START_MS + SLACK_MS);
    this.mending = new Window(clock, MINUTE_MS + SLACK_MS);
    this.deadVac = new Window(clock, RETURN_MS);
    this.sagged = new Window(clock, 5 * SECOND_MS + SLACK_MS);
    this.sureOutage = new Spell(clock);
    this.sureSilence = new Spell(clock);
    this.sureWrongSeason = new Spell(clock);
  }

  boot(): void {
    const { scene } = this;
    this.countSag();
    if (scene.wasOn(Relay.compressor)) this.countTrip();
    // A restart begins the trips' day again.
    this.nextTripMs = Math.max(this.nextTripMs, scene.clock.realMs);
    this.mending.open();
    if (this.maybeSettling) this.settlingUntilMs = scene.clock.realMs + DAY_MS;
    for (const spell of [this.sureOutage, this.sureSilence, this.sureWrongSeason])
      spell.track(false);
  }

  /** What a service reset clears. */
  reset(): void {
    this.shorts = this.sags = this.trips = 0;
    // A wire that is already waiting waits its time out.
    this.settlingUntilMs = Math.min(this.settlingUntilMs, this.scene.clock.realMs);
  }

  followSupply(): void {
    const { scene } = this;
    const { wires, vac, settings, busLost } = scene.inputs;
    const water = isWaterSource(settings);
    const switchDead = (wires & SWITCHES) !== SWITCHES;
    const wiresDead = !(wires & SUPPLIED_WIRES);
    this.dark = wiresDead && !(wires & SWITCHES);
    // A switch that died with the wires is taken for the supply until it or they are back.
    const lost = (water && !(vac >= 19)) || (switchDead && wiresDead);
    const unpowered = (this.maybeUnpowered = this.unpowered.follow(lost));
    this.maybeMuted = this.muted.follow(unpowered);
    if (unpowered) this.countSag();

    const out = unpowered || (water && scene.maybeBadVoltage);
    const mending = this.mending.follow(out || settings.unit === "none");
    const outage = this.outage.follow(scene.elapsedMs, out, !mending) >= OUTAGE_MS - SLACK_MS;
    const deadVac = this.deadVac.follow(water && !(vac >= 10) && (wires & SWITCHES) !== 0);
    this.maybeSenseLost = outage && deadVac;
    this.maybeAlarm = outage && out;
    const surelyOut = water ? !inRange(vac) : this.dark && scene.packaged && !busLost;
    this.surelyAlarm = this.sureOutage.track(surelyOut).lasted(OUTAGE_MS + SECOND_MS);
  }

  /** Once the calls are known. It widens them by what a problem may make of them. */
  followCalls(): void {
    const { scene } = this;
    const { calls, inputs } = scene;
    const wrongSeason = this.followSeason();
    const contradicts = (calls.maybe & Ask.contradiction) !== 0;
    const broken = this.contradiction.follow(scene.elapsedMs, contradicts, !contradicts);
    const guessed = broken >= 5 * MINUTE_MS - SLACK_MS && inputs.settings.backupHeat === "auto";
    this.countShorts();
    if (guessed || (contradicts && wrongSeason) || this.maybeSenseLost) calls.maybe |= ANY_HEAT;
    if (wrongSeason) calls.surely &= ~Ask.compressor;

    const furnace = hasFurnace(inputs.settings) && (calls.maybe & Ask.answer) !== 0;
    const furnaceMs = this.furnaceCall.follow(scene.elapsedMs, furnace, false);
    const turns = hasFurnace(inputs.settings) && furnaceMs >= 2 * HOUR_MS - SLACK_MS;
    const furnaceFailed = turns || (furnace && this.sags >= 3);
    if (furnaceFailed && calls.maybe & Ask.emergency) calls.maybe |= ANY_HEAT;
    this.maybeSagged = this.sagged.follow(this.sags > 0 || this.maybeUnpowered);
    const slave = inputs.settings.unit === "deluxe-d" && inputs.settings.role === "slave";
    const outlastsSupply = slave || !calls.wired;
    this.maybeNoBackup = this.sags >= 3 || turns || (this.maybeUnpowered && outlastsSupply);
    this.maybeAlarm ||= wrongSeason || this.sags >= 3 || this.shorts >= 6;
    this.maybeAlarm ||= turns && furnaceMs >= 6 * HOUR_MS - SLACK_MS;
    this.followMaster();
  }

  /** Once the scene is whole. */
  followRelays(): void {
    const { scene } = this;
    const { clock, calls } = scene;
    if (scene.closed & HEATERS) this.closedAwakeMs = clock.awakeMs;
    const tried = (calls.maybe & Ask.compressor) !== 0 || scene.wasOn(Relay.compressor);
    if (tried && (scene.maybeFaulty || scene.maybeBlink)) this.countTrip();
    const old = clock.realMs > this.nextTripMs + DAY_MS;
    if (old && scene.ready && !scene.maybeTesting && !scene.on(Relay.alarm)) this.trips = 0;
    this.maybeRepeatedTrips = this.trips >= 6;
    this.maybeAlarm ||= this.maybeRepeatedTrips;
  }

  /** Each trip costs a rest, so there is one in each rest's length at most. */
  private countTrip(): void {
    const { clock, maybeTesting } = this.scene;
    if (maybeTesting)
      this.nextTripMs = Math.min(this.nextTripMs, clock.realMs + REST_MS / TEST_SPEED);
    if (clock.realMs >= this.nextTripMs) {
      this.trips++;
      this.nextTripMs = clock.realMs + (maybeTesting ? REST_MS / TEST_SPEED : REST_MS) - SLACK_MS;
    }
    if (this.trips < 6) clock.wakeIn(this.nextTripMs - clock.realMs);
  }

  private countSag(): void {
    const { clock } = this.scene;
    if (clock.awakeMs - this.closedAwakeMs <= SAG_MS) this.sags++;
    this.closedAwakeMs = -Infinity;
  }

  /**
   * A call can end only where the wires or the relays change. So each change that comes soon after
   * another may be a short call's end.
   */
  private countShorts(): void {
    const { scene } = this;
    const { clock, calls, inputs } = scene;
    const levels = inputs.wires & CALLING_WIRES;
    const asked = calls.surely & (Ask.compressor | Ask.electric);
    const changed = levels !== this.levels || inputs.master !== this.master;
    if (changed || asked !== this.asked || scene.moved(Relay.compressor)) {
      if (clock.realMs - this.changedMs < SHORT_MS) this.shorts++;
      this.changedMs = clock.realMs;
    }
    [this.levels, this.asked, this.master] = [levels, asked, inputs.master];
    if (this.shorts >= 2)
      this.settlingUntilMs = Math.max(this.settlingUntilMs, this.changedMs + DAY_MS);
    this.maybeSettling = clock.realMs < this.settlingUntilMs + SHORT_MS;
  }

  private followSeason(): boolean {
    const { scene } = this;
    const { calls } = scene;
    const { oatF, settings } = scene.inputs;
    const known = scene.packaged && isSound(oatF);
    // A limit that is off is NaN, which no temperature is above or below.
    const belowF = known ? parseInt(settings.coolingLockoutBelow) : NaN;
    const aboveF = known ? parseInt(settings.heatingLockoutAbove) : NaN;
    const wrong = (asked: number, cooling: number): boolean =>
      (oatF < belowF && (asked & cooling) !== 0) || (oatF > aboveF && (asked & Ask.heating) !== 0);
    const over = scene.packaged && !(oatF < belowF + 2 || oatF > aboveF - 2);
    const maybeWrong = wrong(calls.maybe, Ask.cooling | Ask.invalid);
    const wrongMs = this.wrongSeason.follow(scene.elapsedMs, maybeWrong, over);
    this.sureWrongSeason.track(scene.ready && wrong(calls.surely, Ask.cooling));
    this.surelyAlarm ||= this.sureWrongSeason.lasted(WRONG_SEASON_MS + SECOND_MS);
    return scene.packaged && wrongMs >= WRONG_SEASON_MS - SLACK_MS;
  }

  private followMaster(): void {
    const { elapsedMs, inputs } = this.scene;
    const deluxe = inputs.settings.unit === "deluxe-d";
    const silent = deluxe && inputs.settings.role === "slave" && !inputs.master;
    const silentMs = this.silence.follow(elapsedMs, silent, deluxe && !silent);
    this.maybeAlarm ||= silent && silentMs >= OUTAGE_MS - SLACK_MS;
    this.surelyAlarm ||= this.sureSilence.track(silent).lasted(OUTAGE_MS + SECOND_MS);
  }
}
