import {
  COOLING_1,
  COOLING_2,
  type Demand,
  EMERGENCY,
  FAN,
  HEATING_1,
  HEATING_2,
  HEATING_3,
  INVALID,
  STANDBY,
} from "../../model/demand";
import { In } from "../../model/signals";
import type { Config } from "../config";

/** A call's stages are the compressor's two, and then the backup's two. */
export const BACKUP_STAGE = 3;
export const LAST_STAGE = 4;

// Each unit has its own name for a wire, and reads no other's.
const FIRST_WIRES = In.Y | In.Y1;
const BACKUP_WIRES = In.W | In.W1 | In.W2;
const VALVE_WIRES = In.O | In["O/W2"];
const CALL_WIRES = FIRST_WIRES | In.Y2 | BACKUP_WIRES | In.W3 | VALVE_WIRES | In.G;

/** The inputs as they would be if a heat-pump thermostat made this call. */
export function withCall(
  inputs: number,
  config: Config,
  stage: number,
  cooling: boolean,
  compressor: boolean,
  fan = false,
): number {
  let wires = cooling === config.valveWireCools ? VALVE_WIRES : 0;
  if (fan || stage > 0) wires |= In.G;
  if (compressor && stage > 0) wires |= stage > 1 ? FIRST_WIRES | In.Y2 : FIRST_WIRES;
  if (stage >= BACKUP_STAGE) wires |= stage === LAST_STAGE ? BACKUP_WIRES | In.W3 : BACKUP_WIRES;
  return (inputs & ~CALL_WIRES) | wires;
}

/** Whether the valve input asks for cooling. O is live in cooling, and B in heating. */
export function asksCooling(valveInput: number, config: Config): boolean {
  return (valveInput !== 0) === config.valveWireCools;
}

/** For a heat-pump thermostat with Y1 and Y2. */
export function stagedDemand(inputs: number, electric: number, cooling: boolean): Demand {
  if (inputs & In.Y1) return heatPumpDemand(inputs, inputs & In.Y2 ? 2 : 1, electric, cooling);
  return inputs & In.Y2 ? INVALID : heatPumpDemand(inputs, 0, electric, cooling);
}

export function heatPumpDemand(
  inputs: number,
  stage: number,
  electric: number,
  cooling: boolean,
): Demand {
  if (stage === 0) return electric ? EMERGENCY : idleDemand(inputs);
  if (electric) return cooling ? INVALID : HEATING_3;
  if (cooling) return stage === 2 ? COOLING_2 : COOLING_1;
  return stage === 2 ? HEATING_2 : HEATING_1;
}

/**
 * The greatest heat that contradictory wires can mean. If one of them asks for cooling, the
 * compressor is left off wherever there is other heat.
 */
export function heatOf(stage: number, backup: number, cooling: boolean, config: Config): Demand {
  if (!backup) return cooling ? INVALID : heatPumpDemand(0, stage, 0, false);
  return stage === 0 || (cooling && config.heaters) ? EMERGENCY : HEATING_3;
}

export function idleDemand(inputs: number): Demand {
  return inputs & In.G ? FAN : STANDBY;
}
