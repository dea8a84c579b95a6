import type { Equipment } from "../house/equipment";

export type Backup = "electric" | "furnace" | "none";
export type Random = () => number;

/** The water's yearly mean and swing, and where it freezes. The sizes suit its coldest. */
export const LOOPS = {
  tower: { meanF: 73, swingF: 12, freezesF: 32 },
  well: { meanF: 55, swingF: 2, freezesF: 32 },
  ground: { meanF: 58, swingF: 24, freezesF: 12 },
} as const;
export type Loop = keyof typeof LOOPS;

/** What was installed, as far as the board's settings tell it. */
export interface Installation extends Equipment {
  readonly backup: Backup;
  readonly loop: Loop;
  /** Whether the blower has a second speed. */
  readonly twoSpeed: boolean;
  /** The relay that opens the water valve, as a bit of `Out`, or 0 where water always flows. */
  readonly waterValve: number;
}

/** A house and its equipment. Heat is in Btu/h, and a loss or a conductance in Btu/h for each °F. */
export interface Design extends Installation {
  readonly house: {
    readonly loss: number;
    readonly airBtuPerF: number;
    readonly massBtuPerF: number;
    readonly massConductance: number;
    readonly gains: number;
    readonly noonSun: number;
  };
  readonly circuit: {
    readonly capacity: number;
    readonly ratedPower: number;
    readonly lowStage: number;
    readonly sourceConductance: number;
    /** The share of that which wind and draught give a coil whose fan has stopped. */
    readonly stillAir: number;
    readonly coilBtuPerF: number;
    readonly effectiveness: number;
    readonly sensibleShare: number;
    readonly subcoolingF: number;
    readonly frosting: number;
    readonly overloadResetS: number;
    readonly lineVolts: number;
    readonly waterValveS: number;
  };
  readonly air: {
    /** The heat that the air carries for each °F, at the blower's rated speed. */
    readonly airflow: number;
    readonly lowSpeed: number;
    readonly backupBtuh: number;
    readonly firstStageShare: number;
    /** A furnace purges and lights, and a sequencer's bimetal warms. A contactor does neither. */
    readonly backupOnS: number;
    readonly backupOffS: number;
    readonly backupLagS: number;
    /** How far the space round the ducts is towards the outdoors: a cupboard, an attic, or a cabinet outside. */
    readonly ductExposure: number;
    readonly outside: boolean;
    readonly stillDuctS: number;
  };
  readonly thermostat: {
    readonly heatF: number;
    readonly coolF: number;
    readonly setbackF: number;
    readonly swingF: number;
    readonly stageGapF: number;
    /** A stage that hasn't satisfied it in this long brings on the next. */
    readonly upstageS: number;
    readonly leastOffS: number;
    readonly lagS: number;
    readonly circulates: boolean;
    /** A dual-fuel thermostat may drop the compressor's wires as it calls the furnace. */
    readonly dropsCompressor: boolean;
  };
  readonly supplyVolts: number;
  readonly currentSwitch: boolean;
  /** What the noon sun adds to `OAT` while the outdoor fan stands. */
  readonly sunOnSensorF: number;
}

/** Those that a zone has until they are set. */
const ZONE_SETPOINTS = { heatF: 70, coolF: 76, setbackF: 0 };

export function between(random: Random, least: number, most: number): number {
  return least + (most - least) * random();
}

/** Draws only the ends of each range, where a detector has the least to go by. */
export function atTheEnds(random: Random): Random {
  return () => Math.round(random());
}

/**
 * Draws from the spread that the trade installs. The airflow and the indoor coil give air splits in
 * cooling of about 16 to 28 °F, and the duct has the lags of the days that NIST measured.
 */
export function drawDesign(installation: Installation, random: Random): Design {
  const any = (least: number, most: number): number => between(random, least, most);
  const oneIn = (count: number): boolean => random() * count < 1;
  const { water, backup } = installation;
  const loss = any(300, 800);
  // With no backup, the compressor is sized for the cold, and is far too big for the summer.
  const alone = water ? any(80, 100) : any(110, 140);
  const capacity = loss * (backup === "none" ? alone : any(50, 85));
  // Cold water gives more capacity, which needs more air.
  const cfmPerTon = water ? any(390, 460) : any(340, 450);
  const airflow = (1.08 * cfmPerTon * capacity) / 12_000;
  const furnace = backup === "furnace";
  const outside = !water && oneIn(4);
  return {
    ...installation,
    house: {
      loss,
      airBtuPerF: loss * any(2.5, 5),
      massBtuPerF: loss * any(12, 35),
      massConductance: loss * any(6, 10),
      gains: loss * any(2, 6),
      noonSun: loss * any(3, 12),
    },
    circuit: {
      capacity,
      ratedPower: capacity * any(0.21, 0.28),
      lowStage: any(0.65, 0.75),
      sourceConductance: capacity / (water ? any(9, 13) : any(8, 16)),
      stillAir: any(0.03, 0.08),
      coilBtuPerF: capacity * any(0.0007, 0.0014),
      effectiveness: any(0.74, 0.88),
      sensibleShare: any(0.7, 0.88),
      subcoolingF: any(10, 16),
      frosting: any(0.5, 1),
      overloadResetS: any(1200, 3600),
      lineVolts: any(208, 245),
      waterValveS: any(10, 50),
    },
    air: {
      airflow,
      lowSpeed: installation.twoStage ? any(0.75, 0.85) : any(0.92, 1),
      backupBtuh: backup === "none" ? 0 : loss * (furnace ? any(85, 130) : any(60, 90)),
      firstStageShare: furnace ? any(0.6, 0.7) : 0.5,
      backupOnS: furnace ? any(30, 120) : oneIn(2) ? any(20, 90) : 0,
      backupOffS: furnace || oneIn(2) ? 0 : any(20, 70),
      backupLagS: furnace ? any(60, 180) : any(10, 30),
      ductExposure: outside ? any(0.7, 0.95) : oneIn(2) ? any(0, 0.1) : any(0.1, 0.5),
      outside,
      stillDuctS: any(500, 1200),
    },
    thermostat: {
      heatF: any(66, 72),
      coolF: any(75, 79),
      setbackF: oneIn(2) ? any(3, 8) : 0,
      swingF: any(0.6, 2),
      stageGapF: any(0.7, 1.3),
      upstageS: oneIn(2) ? any(900, 2700) : Infinity,
      leastOffS: oneIn(2) ? 300 : 0,
      lagS: any(60, 300),
      circulates: oneIn(5),
      dropsCompressor: furnace && oneIn(2),
      ...(installation.zoned && ZONE_SETPOINTS),
    },
    supplyVolts: any(23, 28),
    currentSwitch: oneIn(4),
    sunOnSensorF: oneIn(2) ? any(2, 8) : 0,
  };
}
