import { freeze } from "../base/freeze";
import { WATCHING_SENSORS } from "../model/sensors/table";
import type { Setting, Values } from "../model/settings/setting";
import type { Signal } from "../model/signals";
import type { UnitSignals } from "../model/unit";
import type { Config } from "./config";
import type { Context } from "./context";
import type { Phrases } from "./phrases";
import type { WireTiming } from "./sensing/recognition";
import type { Sequence } from "./sequence";

/**
 * A unit's signals, by a board's kinds of channel. A board takes as many as it has channels, so
 * what matters least comes last. Installed units are wired to these: add only to their ends.
 */
export type Layout = Readonly<Record<"out" | "in" | "a", readonly Signal[]>>;

/** The terminals that a unit needs, beside those for its compressor, valve, fan and `LP`. */
export interface Needs {
  readonly always: readonly Signal[];
  /** The wires that call for the heater banks that are fitted. */
  readonly heaterCalls: readonly Signal[];
  /** Safety inputs that it can do without, though only when someone says so. */
  readonly waivable: readonly Signal[];
}

export type ChargingSize = "024-042" | "048" | "060";

/** What there is to set on the maker's board that Frostline replaces, for the pages to draw. */
export interface OldBoard {
  /** Each bank of DIP switches: what their names begin with, and how many there are. */
  readonly switchBanks?: readonly (readonly [prefix: string, size: number])[];
  readonly jumpers?: readonly string[];
  /** Whether it has pins for `defrostInterval`, and a switch for `quietShift`. */
  readonly defrostPins?: boolean;
}

/** Everything about one unit. */
export interface UnitDefinition<
  Table extends readonly Setting[] = readonly Setting[],
  UnitConfig extends Config = Config,
  UnitSequence extends Sequence<UnitConfig, string> = Sequence<UnitConfig, string>,
> extends UnitSignals {
  readonly settings: Table;
  /** Those that describe equipment that varies, so that a board must be told them. */
  readonly required?: readonly Table[number]["name"][];
  readonly layout: Layout;
  readonly oldBoard?: OldBoard;
  /** The sizes that it comes in, as the charging figures name them. */
  readonly chargingSizes?: readonly ChargingSize[];
  /** Parses the settings, once for each change. It can name only those in `settings`. */
  configure(text: Values<Table>): UnitConfig;
  needs(config: UnitConfig, wired: (signal: Signal) => boolean): Needs;
  /** Why settings that are each valid can't stand together, if they can't. */
  refusal?(config: UnitConfig): string | undefined;
  /** For a unit whose wires don't all count after the usual time. */
  timing?(config: UnitConfig): WireTiming;
  create(context: Context<UnitConfig>): UnitSequence;
  /** The words for its sequence's own reason codes. */
  readonly phrases: Phrases<NoInfer<UnitSequence>>;
}

/** Checks that a definition's parts fit one another, and adds the sensors that any unit may have. */
export function defineUnit<
  const Name extends string,
  Table extends readonly Setting[],
  UnitConfig extends Config,
  UnitSequence extends Sequence<UnitConfig, string>,
>(
  definition: UnitDefinition<Table, UnitConfig, UnitSequence> & { readonly name: Name },
): UnitDefinition & { readonly name: Name } {
  const inputs = [...new Set([...definition.inputs, ...WATCHING_SENSORS])];
  return freeze({ ...definition, inputs }) as unknown as UnitDefinition & { readonly name: Name };
}
