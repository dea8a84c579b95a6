import { seededRandom } from "../../../hosts/virtual/seeded-random";
import type { Problem as Standing } from "../../../modules/model/problems";
import { ClosedLoop, WiredBoard } from "../../sim/plant/closed-loop";
import { atTheEnds, LOOPS } from "../../sim/plant/design";
import { Plant } from "../../sim/plant/plant";
import type { Case } from "./cases";
import { HarmMeter, type Harms } from "./harms";
import { type Problem, type Side, sideIn, wordsOf } from "./problems";
import { Scene, SHOWINGS } from "./scene";

/** The board's default limits, each with the 2 °F that its sensor may be out by, and the room's with the return's loss too. */
const LIMITS_F = { coldRoom: 49, coolAirCoil: 42, coldForCooling: 37, warmForHeating: 83 };
/** The freeze limits are 2 °F under freezing. */
const TRIPS_UNDER_FREEZING_F = 2;
const FREEZE_TRIP_MS = 30_000;

/** The first time that a problem stood. */
export interface Raised {
  readonly problem: Problem;
  readonly cause: string;
  readonly ms: number;
  readonly evidence: string;
  readonly side: Side | undefined;
  /** For how long each of the case's signs had shown by then. */
  readonly shownMs: readonly number[];
  /** It only says what is so of the house, so it is right whatever the fault. */
  readonly borneOut: boolean;
  readonly isAlarm: boolean;
  /** Whether the alarm relay closed while it stood. */
  alarmed: boolean;
}

/** What came of a case. All but `raised` and `alarmMs` count from the fault's onset. */
export interface Outcome {
  readonly raised: readonly Raised[];
  readonly alarmMs: number | undefined;
  readonly shownMs: readonly number[];
  /** When a pressure switch first opened, or a coil first stayed past its freeze limit. */
  readonly tripMs: number | undefined;
  readonly coldestF: number;
  /** The furthest that the room rose over a setpoint for cooling. */
  readonly overheatF: number;
  readonly harms: Harms;
  /** The thermostat's calls once a problem had been raised, and what the board gave in them. */
  readonly served: { calledMs: number; compressorMs: number; backupMs: number };
}

export type Onlooker = (loop: ClosedLoop) => void;

/** Runs a case, and reads the board only as its user can: the relays, the alarm and the problems. */
export class Trial implements Outcome {
  readonly raised: Raised[] = [];
  alarmMs: number | undefined;
  readonly shownMs: number[];
  tripMs: number | undefined;
  coldestF = Infinity;
  overheatF = 0;
  readonly served = { calledMs: 0, compressorMs: 0, backupMs: 0 };
  private readonly loop: ClosedLoop;
  private readonly scene: Scene;
  private readonly meter = new HarmMeter();
  private listed: readonly Standing[] = [];
  private standing: Raised[] = [];
  private freezingMs = 0;

  constructor(private readonly testCase: Case) {
    const { setup, design, climate, fitted, seed, signs, extreme } = testCase;
    const plant = new Plant(design, climate, seededRandom(seed + 1));
    const board = new WiredBoard(setup.settings, seed);
    const errors = seededRandom(seed + 2);
    this.loop = new ClosedLoop(board, plant, fitted, extreme ? atTheEnds(errors) : errors);
    this.scene = new Scene(plant);
    this.shownMs = signs.map(() => 0);
  }

  get harms(): Harms {
    return this.meter.worst;
  }

  run(onlooker?: Onlooker): Outcome {
    const { loop, scene } = this;
    const { plant } = loop;
    const { fault, onsetMs, endMs, signs } = this.testCase;
    const showings = signs.map(({ of }) => SHOWINGS[of]);
    while (plant.nowMs < endMs) {
      const begun = plant.nowMs >= onsetMs;
      if (begun && fault && !plant.fault) plant.suffer(fault);
      // A step ends when a relay moves, so what was so at its start was so throughout.
      let showing = 0;
      for (let i = 0; begun && i < showings.length; i++) if (showings[i](scene)) showing |= 1 << i;
      const { compressor, backup } = scene;
      const ms = loop.step();
      scene.pass(ms);
      for (let i = 0; showing >> i; i++) if (showing & (1 << i)) this.shownMs[i] += ms;
      if (begun) this.measure(ms);
      if (this.raised.length > 0 && plant.thermostat.stage > 0) {
        this.served.calledMs += ms;
        if (compressor) this.served.compressorMs += ms;
        if (backup) this.served.backupMs += ms;
      }
      this.readBoard();
      onlooker?.(loop);
    }
    const { raised, alarmMs, shownMs, tripMs, coldestF, overheatF, harms, served } = this;
    return { raised, alarmMs, shownMs, tripMs, coldestF, overheatF, harms, served };
  }

  private measure(ms: number): void {
    const { rooms, thermostat, circuit, design, nowMs } = this.loop.plant;
    this.meter.pass(ms, this.scene);
    this.coldestF = Math.min(this.coldestF, rooms.airF);
    if (thermostat.cooling) {
      this.overheatF = Math.max(this.overheatF, rooms.airF - thermostat.setpointF);
    }
    const marginF = Math.min(
      circuit.sourceCoilF - LOOPS[design.loop].freezesF,
      circuit.airCoilF - LOOPS.tower.freezesF,
    );
    const freezing = design.water && marginF < -TRIPS_UNDER_FREEZING_F;
    this.freezingMs = freezing ? this.freezingMs + ms : 0;
    if (circuit.highPressure || circuit.lowPressure || this.freezingMs > FREEZE_TRIP_MS) {
      this.tripMs ??= nowMs;
    }
  }

  private readBoard(): void {
    const { board, plant } = this.loop;
    if (board.problems !== this.listed) {
      this.listed = board.problems;
      this.standing = this.listed.map((problem) => this.raise(problem));
    }
    if (board.alarm) this.alarmMs ??= plant.nowMs;
    for (const raised of this.standing) raised.alarmed ||= board.alarm && raised.isAlarm;
  }

  private raise(problem: Standing): Raised {
    const { plant } = this.loop;
    const known = this.raised.find(({ cause }) => cause === problem.cause);
    if (known) return known;
    const evidence = wordsOf(problem);
    const raised = {
      problem: problem.name,
      cause: problem.cause,
      ms: plant.nowMs,
      evidence,
      side: sideIn(evidence),
      shownMs: [...this.shownMs],
      borneOut: isBorneOut(problem, plant, this.testCase),
      isAlarm: problem.grade === "alarm",
      alarmed: false,
    };
    this.raised.push(raised);
    return raised;
  }
}

function isBorneOut({ name, cause }: Standing, plant: Plant, { fitted }: Case): boolean {
  const { rooms, thermostat, outdoors, circuit } = plant;
  if (cause === "performance") return circuit.cooling && circuit.airCoilF < LIMITS_F.coolAirCoil;
  // With no outdoor sensor, a defrost that bitter cold has slowed can't be told from any other long one.
  if (cause === "long-defrosts") {
    return circuit.defrostThermostat && !fitted.includes("OAT") && !fitted.includes("OCT");
  }
  if (name === "cold-room") {
    // A sound fan brings the room's air to a sensor in a cold duct.
    const airF = plant.fault && plant.air.flow === 0 ? plant.returnF : rooms.airF;
    return Math.min(airF, rooms.airF) < LIMITS_F.coldRoom;
  }
  if (name !== "wrong-season") return false;
  return thermostat.cooling
    ? outdoors.temperatureF < LIMITS_F.coldForCooling
    : outdoors.temperatureF > LIMITS_F.warmForHeating;
}
