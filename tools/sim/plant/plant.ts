import { SECOND_MS } from "../../../modules/base/timeline";
import { In, Out } from "../../../modules/model/signals";
import type { Air } from "../house/frost";
import { AirHandler } from "./air-handler";
import { type Design, LOOPS, type Random } from "./design";
import type { Fault, Flow } from "./fault";
import { clamp } from "./physics";
import { Refrigerant, type Surroundings } from "./refrigerant";
import { Rooms } from "./rooms";
import { Thermostat } from "./thermostat";
import { type Climate, sunAt } from "./weather";
import { Wiring } from "./wiring";

const STEP_MS = { starting: 1000, moving: 10_000, steady: 30_000, still: 60_000 };
const MOVING_F_PER_S = 0.12;
const PAN_FILLS_S = 1200;
/** The share of the duct space's excess that leaks into the return, with the air moving and still. */
const RETURN_PICKUP = { moving: 0.05, still: 0.25, stillOutside: 0.9 };

/** A house and its heat pump, with at most one fault. It knows nothing of the board but its relays. */
export class Plant {
  nowMs = 0;
  /** What the board has closed, as bits of `Out`. */
  relays = 0;
  fault: Fault | undefined;
  faultMs = Infinity;
  outdoors: Air;
  sun = 0;
  readonly rooms: Rooms;
  readonly thermostat: Thermostat;
  readonly air: AirHandler;
  readonly circuit: Refrigerant;
  readonly wiring: Wiring;
  private readonly around: Surroundings;
  private waterValve = 0;
  private pan = 0;
  private switched = false;

  constructor(
    readonly design: Design,
    private readonly climate: Climate,
    random: Random,
  ) {
    this.outdoors = climate.airAt(0);
    this.thermostat = new Thermostat(design, this.outdoors.temperatureF > design.thermostat.heatF);
    const roomF = this.thermostat.setpointF;
    this.rooms = new Rooms(design.house, roomF);
    this.air = new AirHandler(design, roomF);
    this.wiring = new Wiring(design.supplyVolts, random);
    this.around = {
      loads: 0,
      towardsCooling: false,
      outdoors: this.outdoors,
      sourceF: this.enteringSourceF(),
      sourceFlow: 0,
      enteringF: roomF,
      airFlow: 0,
      charge: 1,
    };
    this.circuit = new Refrigerant(design, this.sourceF, roomF);
  }

  /** The outdoor air, or the water in the coil. */
  get sourceF(): number {
    return this.around.sourceF;
  }

  get ductSpaceF(): number {
    const roomF = this.rooms.airF;
    return roomF + this.design.air.ductExposure * (this.outdoors.temperatureF - roomF);
  }

  get returnF(): number {
    const still = this.design.air.outside ? RETURN_PICKUP.stillOutside : RETURN_PICKUP.still;
    const pickup = this.air.flow > 0 ? RETURN_PICKUP.moving : still;
    return this.rooms.airF + pickup * (this.ductSpaceF - this.rooms.airF);
  }

  /** The wires and switches at the board's terminals, as bits of `In`. */
  get inputs(): number {
    const { circuit, design } = this;
    let sound = this.thermostat.wires;
    if (!circuit.highPressure) sound |= In.HP;
    if (!circuit.lowPressure) sound |= In.LP;
    if (circuit.defrostThermostat && !design.water) sound |= In.DFT;
    if (this.pan >= 1) sound |= In.CO;
    return this.wiring.carry(sound, this.fault);
  }

  /** The latest time to which one step may go, if no relay moves first. */
  get nextMs(): number {
    const { circuit, wiring } = this;
    let stepMs = this.relays ? STEP_MS.steady : STEP_MS.still;
    if (this.switched || circuit.pace > MOVING_F_PER_S) stepMs = STEP_MS.moving;
    if (this.thermostat.booting && !wiring.dark) stepMs = STEP_MS.moving;
    if (circuit.starting || this.nowMs === this.faultMs) stepMs = STEP_MS.starting;
    return Math.min(this.nowMs + stepMs, wiring.nextMs);
  }

  suffer(fault: Fault): void {
    this.fault = fault;
    this.faultMs = this.nowMs;
  }

  /** Moves on to `nowMs` with the relays as they were, and then takes their new state. */
  advance(nowMs: number, relays: number): void {
    const seconds = (nowMs - this.nowMs) / SECOND_MS;
    this.nowMs = nowMs;
    this.step(seconds);
    const { wiring, around, design } = this;
    this.relays = relays;
    wiring.update(nowMs, relays, this.fault);
    // A heater's sag is too shallow for the thermostat to notice.
    if (wiring.volts < 10) this.thermostat.losePower();
    this.switched = wiring.loads !== around.loads;
    around.loads = wiring.loads;
    around.towardsCooling = ((wiring.loads & Out.valve) !== 0) !== design.valveHeats;
    this.circuit.energise(around);
  }

  private step(seconds: number): void {
    const { around, air, circuit, design, fault, nowMs } = this;
    this.outdoors = around.outdoors = this.climate.airAt(nowMs);
    this.sun = sunAt(nowMs);
    const blowerDead = fault?.part === "fan" && fault.how === "dead";
    const passable = blowerDead ? 0 : this.shareOf("indoor air") * (1 - 0.8 * circuit.airCoilIce);
    air.step(seconds, around.loads, passable);

    const { returnF } = this;
    around.airFlow = air.flow;
    around.enteringF = design.furnace ? returnF + air.riseF : returnF;
    around.charge = this.shareOf("charge");
    around.sourceFlow = this.sourceFlow(seconds);
    const stagnant = design.water && around.sourceFlow === 0;
    around.sourceF = stagnant
      ? (this.enteringSourceF() + this.rooms.airF) / 2
      : this.enteringSourceF();
    circuit.step(seconds, around);

    air.moveSupply(
      seconds,
      returnF,
      circuit.airBtuh,
      0.7 * this.ductSpaceF + 0.3 * circuit.airCoilF,
    );
    const givenBtuh = circuit.airBtuh + air.backupBtuh;
    this.rooms.step(seconds, givenBtuh, this.outdoors.temperatureF, this.sun);
    this.thermostat.step(seconds, nowMs, this.rooms.airF);
    if (fault?.kind === "drain" && circuit.turning && circuit.cooling) {
      this.pan += seconds / PAN_FILLS_S;
    }
  }

  private enteringSourceF(): number {
    if (!this.design.water) return this.outdoors.temperatureF;
    const { meanF, swingF } = LOOPS[this.design.loop];
    // The other units on a loop warm it by day and cool it by night.
    return meanF + swingF * this.climate.seasonAt(this.nowMs) + 0.15 * swingF * this.sun;
  }

  private sourceFlow(seconds: number): number {
    const { design } = this;
    const { loads } = this.around;
    if (!design.water) return loads & Out.outdoorFan ? this.shareOf("outdoor air") : 0;
    const open = design.waterValve === 0 || loads & design.waterValve;
    const travel = seconds / design.circuit.waterValveS;
    this.waterValve = clamp(this.waterValve + (open ? travel : -travel), 0, 1);
    return this.waterValve * this.shareOf("water");
  }

  private shareOf(flow: Flow): number {
    const { fault } = this;
    if (fault?.kind !== "flow" || fault.part !== flow) return 1;
    return 1 - (1 - fault.left) * Math.min(1, (this.nowMs - this.faultMs) / fault.overMs);
  }
}
