import { Out } from "../../../modules/model/signals";
import { type Air, FREEZING_F, Frost } from "../house/frost";
import { BTUH_PER_KW } from "../house/rating";
import type { Design } from "./design";
import { clamp, lag, warmed } from "./physics";

/** A scroll compressor's map, about its rating point. Each slope is for one °F. */
const RATED = { evaporatingF: 45, condensingF: 115 };
const CAPACITY_SLOPE = { evaporating: 0.023, condensing: -0.005 };
const POWER_SLOPE = { evaporating: 0.003, condensing: 0.012 };
/** Friction and the motor's losses take this share of the rated power, however slight the lift. */
const LEAST_POWER = 0.45;
/** The expansion valve holds the suction to this, and passes less as the lift falls. */
const MOST_SUCTION_F = 47;
const FULL_FEED_LIFT_F = 45;
const POWER_FACTOR = 0.93;
const INRUSH = { seconds: 1, times: 3 };
/** After a stop, refrigerant carries heat from the warm coil to the cold one for a while. */
const EQUALISING = { seconds: 120, perS: 0.003 };

const HP_F = { opens: 150, closes: 120 };
/** The 50ZHA's opens at 7 psig, at which R-22 boils at about -27 °F. */
const LP_OPENS = { airF: -27, waterF: -5, charge: 0.2 };
const DFT_F = { closes: 30, opens: 65 };
const OVERLOAD = { condensingF: 170, evaporatingF: -50 };
const STILL_FLUID = 0.03;
const AIR_COIL_ICE = { belowF: 28, closesS: 3600, meltsS: 1800 };

/** What the circuit works against. Each flow is a share of its rated one. */
export interface Surroundings {
  loads: number;
  /** Whether the valve's solenoid pulls it towards cooling. */
  towardsCooling: boolean;
  outdoors: Air;
  sourceF: number;
  sourceFlow: number;
  enteringF: number;
  airFlow: number;
  charge: number;
}

/**
 * The compressor and two coils. Each coil is a body at its refrigerant's saturation temperature, from
 * which the compressor takes heat or to which it gives it. Approaches, splits, currents, trips and
 * defrosts all follow from that balance.
 */
export class Refrigerant {
  readonly frost = new Frost();
  /** The share of the indoor coil that ice has closed. */
  airCoilIce = 0;
  turning = false;
  cooling = false;
  highPressure = false;
  lowPressure = false;
  defrostThermostat = false;
  /** The sensible heat that the indoor coil gives the air. */
  airBtuh = 0;
  amps = 0;
  /** How fast the quicker coil moved in the last step, in °F a second. */
  pace = 0;
  private sinceChangeS = Infinity;
  private overloadS = 0;
  private pumpedBtuh = 0;
  private powerBtuh = 0;

  constructor(
    private readonly design: Design,
    public sourceCoilF: number,
    public airCoilF: number,
  ) {}

  get starting(): boolean {
    return this.turning && this.sinceChangeS < INRUSH.seconds;
  }

  /** Answers the contactor and the solenoid, which takes no time. */
  energise(around: Surroundings): void {
    const turning = (around.loads & Out.compressor) !== 0 && this.overloadS <= 0;
    if (turning !== this.turning) this.sinceChangeS = 0;
    this.turning = turning;
    // It is the compressor's pressure that moves the valve's slide.
    if (turning) this.cooling = around.towardsCooling;
    this.pump(around);
    const watts = (1000 * this.powerBtuh) / BTUH_PER_KW;
    const amps = watts / this.design.circuit.lineVolts / POWER_FACTOR;
    this.amps = this.starting ? amps * INRUSH.times : amps;
  }

  step(seconds: number, around: Surroundings): void {
    const { sourceCoilF, airCoilF, cooling, pumpedBtuh } = this;
    const { coilBtuPerF } = this.design.circuit;
    const rejectedBtuh = pumpedBtuh + this.powerBtuh;
    const equalising = !this.turning && this.sinceChangeS < EQUALISING.seconds;
    const carriedBtuh = equalising
      ? 3600 * EQUALISING.perS * coilBtuPerF * (airCoilF - sourceCoilF)
      : 0;
    this.moveAirCoil(seconds, (cooling ? -pumpedBtuh : rejectedBtuh) - carriedBtuh, around);
    this.moveSourceCoil(seconds, (cooling ? rejectedBtuh : -pumpedBtuh) + carriedBtuh, around);
    const movedF = Math.abs(this.sourceCoilF - sourceCoilF) + Math.abs(this.airCoilF - airCoilF);
    this.pace = movedF / seconds;
    this.sinceChangeS += seconds;
    this.protect(seconds, around.charge);
  }

  private pump({ loads, charge }: Surroundings): void {
    if (!this.turning) {
      this.pumpedBtuh = this.powerBtuh = 0;
      return;
    }
    const { circuit, twoStage } = this.design;
    const evaporatingF = this.cooling ? this.airCoilF : this.sourceCoilF;
    const condensingF = this.cooling ? this.sourceCoilF : this.airCoilF;
    const suctionF = Math.min(evaporatingF, MOST_SUCTION_F) - RATED.evaporatingF;
    const headF = condensingF - RATED.condensingF;
    const stage = twoStage && !(loads & Out.compressorHigh) ? circuit.lowStage : 1;
    const feed = clamp(0.7 + (0.3 * (condensingF - evaporatingF)) / FULL_FEED_LIFT_F, 0.6, 1);
    const fill = Math.sqrt(fillOf(charge));
    const capacity =
      Math.exp(CAPACITY_SLOPE.evaporating * suctionF) * (1 + CAPACITY_SLOPE.condensing * headF);
    const power = Math.exp(POWER_SLOPE.evaporating * suctionF + POWER_SLOPE.condensing * headF);
    this.pumpedBtuh = circuit.capacity * stage * feed * fill * capacity;
    this.powerBtuh =
      circuit.ratedPower * stage * (0.55 + 0.45 * fill) * Math.max(LEAST_POWER, power);
  }

  private moveAirCoil(seconds: number, btuh: number, around: Surroundings): void {
    const { circuit, air } = this.design;
    const { airFlow, enteringF } = around;
    const evaporating = this.turning && this.cooling;
    // Slow air leaves nearer to the coil's own temperature.
    const effectiveness = 0.97 - (0.97 - circuit.effectiveness) * airFlow;
    const wetted = evaporating ? wettedShare(around.charge) : 1;
    const sensible = air.airflow * effectiveness * wetted;
    const total = (sensible * (airFlow + STILL_FLUID)) / (evaporating ? circuit.sensibleShare : 1);
    this.airCoilF = warmed(this.airCoilF, circuit.coilBtuPerF, btuh, total, enteringF, seconds);
    this.airBtuh = sensible * airFlow * (this.airCoilF - enteringF);

    const { belowF, closesS, meltsS } = AIR_COIL_ICE;
    if (this.airCoilF < belowF) this.airCoilIce = Math.min(1, this.airCoilIce + seconds / closesS);
    else if (this.airCoilIce > 0) this.airCoilIce = Math.max(0, this.airCoilIce - seconds / meltsS);
  }

  private moveSourceCoil(seconds: number, btuh: number, around: Surroundings): void {
    const { circuit, water } = this.design;
    const { frost } = this;
    const evaporating = this.turning && !this.cooling;
    const still = water ? STILL_FLUID : circuit.stillAir;
    const open = 1 - 0.85 * frost.closed * frost.closed;
    const wetted = evaporating ? wettedShare(around.charge) : 1;
    const conductance =
      circuit.sourceConductance * (still + (1 - still) * around.sourceFlow * open) * wetted;
    const { coilBtuPerF } = circuit;
    const coilF = warmed(this.sourceCoilF, coilBtuPerF, btuh, conductance, around.sourceF, seconds);
    this.sourceCoilF = coilF;
    if (water) return;
    if (coilF <= FREEZING_F) {
      if (evaporating) frost.grow(seconds * circuit.frosting, around.outdoors);
    } else if (frost.closed > 0) {
      this.sourceCoilF = FREEZING_F + frost.melt((coilF - FREEZING_F) * coilBtuPerF) / coilBtuPerF;
    }
  }

  /** The switches, and the compressor's own overload, which resets as it cools. */
  private protect(seconds: number, charge: number): void {
    const coldestF = Math.min(this.sourceCoilF, this.airCoilF);
    const hottestF = Math.max(this.sourceCoilF, this.airCoilF);
    // At rest the pressure is that of the colder coil, where the liquid gathers.
    const headF = this.turning ? hottestF : lag(hottestF, coldestF, this.sinceChangeS, 60);
    this.highPressure = headF > (this.highPressure ? HP_F.closes : HP_F.opens);
    const lowF = this.design.water ? LP_OPENS.waterF : LP_OPENS.airF;
    this.lowPressure = charge < LP_OPENS.charge || coldestF < lowF;
    this.defrostThermostat =
      this.sourceCoilF < (this.defrostThermostat ? DFT_F.opens : DFT_F.closes);
    this.overloadS -= seconds;
    if (this.turning && (hottestF > OVERLOAD.condensingF || coldestF < OVERLOAD.evaporatingF)) {
      this.overloadS = this.design.circuit.overloadResetS;
    }
  }
}

/** The expansion valve makes up for the first tenth of the charge that is lost. */
function fillOf(charge: number): number {
  return clamp((charge - 0.1) / 0.8, 0.01, 1);
}

/** A starved evaporator boils dry early, and works with only a part of its surface. */
function wettedShare(charge: number): number {
  return 0.1 + 0.9 * fillOf(charge) ** 2;
}
