import type { SensorName } from "../../../../modules/model/sensors/table";
import type { Harm } from "../harms";
import type { Problem, Side } from "../problems";
import type { Showing } from "../scene";
import type { Setup } from "../setups";

/** One way in which a fault can be told. It binds wherever its sensors are fitted. */
export interface Sign {
  /** Any of these names it rightly. */
  readonly problems: readonly Problem[];
  readonly withinMin: number;
  readonly of: Showing;
  readonly needs: readonly SensorName[];
}

/** What a good board makes of one fault, in one set-up. */
export interface Expectation {
  readonly signs: readonly Sign[];
  /** Why it can't be told, where no sign binds. */
  readonly untold?: string;
  /** Problems that its evidence fits as well, and those that it fits only where no sign binds. */
  readonly alike?: readonly Problem[];
  readonly alikeUntold?: readonly Problem[];
  /** Harms that no board can prevent, and those that one can't where no sign binds. */
  readonly costs?: readonly Harm[];
  readonly costsUntold?: readonly Harm[];
  /** The board can't know that the house is cold but by `RAT`: ever, or where the backup hides every sign. */
  readonly blind?: boolean;
  readonly blindUntold?: boolean;
  /** The board must leave the house without heat. */
  readonly shutsDown?: boolean;
  /** A careful controller wouldn't run the compressor. */
  readonly barsCompressor?: boolean;
  /** The unit can do all its work without this part, so no symptom may follow. */
  readonly harmless?: boolean;
  /** How long the house may fairly go without heat while the board finds out, with no sensor to tell it. */
  readonly unheatedMin?: number;
  /** The side that `weak` must name, before any trip. */
  readonly side?: Side;
  /** How long to run after it begins, if not the usual time. */
  readonly hours?: number;
}

/** Each way in which a part can fail. It gives nothing for a set-up in which that changes nothing. */
export type Entry<How extends string> = (
  setup: Setup,
) => Readonly<Record<How, Expectation | undefined>> | undefined;

export function sign(
  problems: Problem | readonly Problem[],
  withinMin: number,
  of: Showing,
  needs: readonly SensorName[] = [],
): Sign {
  return { problems: [problems].flat(), withinMin, of, needs };
}

export function untold(why: string, more: Partial<Expectation> = {}): Expectation {
  return { signs: [], untold: why, ...more };
}

export const AIR: readonly SensorName[] = ["SAT", "RAT"];
export const WATER_COILS: readonly SensorName[] = ["FP1", "FP2"];
export const OUTDOORS: readonly SensorName[] = ["OAT", "OCT"];
export const TRIPPING: readonly Problem[] = ["lockout", "repeated-trips"];

export const UNWATCHED = "Nothing in the default wiring measures it";
export const LOOKS_SOUND = "It reads as a sound one might";

/** The signs of a closed relay and a compressor that doesn't turn. */
export function stoppedSigns(problems: readonly Problem[]): Sign[] {
  return [
    sign(problems, 1, "running", ["AMPS"]),
    // The model's slowest ducts and sensors take 6 min to give up a run's heat.
    sign(problems, 20, "running alone", AIR),
    sign(problems, 15, "running", WATER_COILS),
    // In colder air a healthy coil may run no further under it than two sensors differ.
    sign(problems, 20, "full-stage running in air over 45 °F", OUTDOORS),
    // Short of that, it may take the next start or defrost to show that the coil doesn't move.
    sign(problems, 90, "full-stage running in air over 25 °F, defrosts aside", OUTDOORS),
  ];
}

export function hasBackup({ installation }: Setup): boolean {
  return installation.backup !== "none";
}

export function usesDft({ standard }: Setup): boolean {
  return !standard.includes("OCT");
}
