import { freeze } from "../base/freeze";
import { HOUR_MS, NEVER, SECOND_MS } from "../base/timeline";
import type { Values } from "../model/settings/setting";
import { sharedSettings } from "../model/settings/table";
import { Out } from "../model/signals";
import { ZONE_SETTINGS, type ZoneConfig, zoneConfig } from "./zone/config";

/** The settings that every unit has. */
export const COMMON_SETTINGS = freeze([
  ...sharedSettings(
    "valveSignal",
    "heaterBanks",
    "fanOffDelay",
    "backupHeat",
    "lockoutRetry",
    "minimumRun",
    "startDelay",
    "powerUpStagger",
    "equipmentChecks",
    "roomLowLimit",
  ),
  ...ZONE_SETTINGS,
]);

/** What every unit's settings come to. Control reads no text. */
export interface Config extends ZoneConfig {
  /** Whether the thermostat's valve wire is live in cooling (O), and not in heating (B). */
  readonly valveWireCools: boolean;
  /** Whether the valve's solenoid is energised in heating. The guard is told this and `furnace`. */
  readonly valveHeats: boolean;
  /** Whether `heat1` and `heat2` are the stages of a furnace, upstream of the indoor coil. */
  readonly furnace: boolean;
  /** The stage of the demand from which this board's compressor has a call. */
  readonly firstStage: number;
  /** The stages of a call that are the compressor's. */
  readonly compressorStages: number;
  /** Only a water-source unit has one. */
  readonly waterCoilLimitF?: number;
  /** Whether one trip for a freezing water coil locks out. */
  readonly freezeLocksOutAtOnce: boolean;
  /** Whether the water coil may have a thermal switch, which reads as a shorted thermistor. */
  readonly waterCoilSwitch: boolean;
  readonly heaterBanks: number;
  /** The heater outputs that have a bank behind them, as bits of `Out`. */
  readonly heaters: number;
  /** Whether there are heaters, and they may stand in though the thermostat doesn't ask. */
  readonly autoBackup: boolean;
  /** Whether wires that have long contradicted each other are served as heat. */
  readonly guessesWires: boolean;
  readonly fanOffDelayMs: number;
  /** Infinity when it is off. */
  readonly lockoutRetryMs: number;
  readonly minimumRunMs: number;
  readonly startDelayMs: number;
  readonly staggerMs: number;
  readonly equipmentChecks: boolean;
  /** -Infinity when it is off. */
  readonly roomLowLimitF: number;
}

export function commonConfig(text: Values<typeof COMMON_SETTINGS>): Config {
  const heaterBanks = Number(text.heaterBanks);
  return {
    ...zoneConfig(text),
    valveWireCools: text.valveSignal === "o",
    valveHeats: false,
    furnace: false,
    firstStage: 1,
    compressorStages: 1,
    freezeLocksOutAtOnce: false,
    waterCoilSwitch: false,
    heaterBanks,
    heaters: (heaterBanks > 0 ? Out.heat1 : 0) | (heaterBanks > 1 ? Out.heat2 : 0),
    autoBackup: heaterBanks > 0 && text.backupHeat === "auto",
    guessesWires: text.backupHeat === "auto",
    fanOffDelayMs: parseInt(text.fanOffDelay) * SECOND_MS,
    lockoutRetryMs: text.lockoutRetry === "off" ? NEVER : parseInt(text.lockoutRetry) * HOUR_MS,
    minimumRunMs: parseInt(text.minimumRun) * SECOND_MS,
    startDelayMs: parseInt(text.startDelay) * SECOND_MS,
    staggerMs: parseInt(text.powerUpStagger) * SECOND_MS,
    equipmentChecks: text.equipmentChecks === "on",
    roomLowLimitF: text.roomLowLimit === "off" ? -Infinity : parseInt(text.roomLowLimit),
  };
}
