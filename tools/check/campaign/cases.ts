import { createHash } from "node:crypto";
import { range } from "d3-array";
import { seededRandom } from "../../../hosts/virtual/seeded-random";
import { HOUR_MS } from "../../../modules/base/timeline";
import type { SensorName } from "../../../modules/model/sensors/table";
import { atTheEnds, between, type Design, drawDesign, type Random } from "../../sim/plant/design";
import { type Fault, nameOf } from "../../sim/plant/fault";
import { type Climate, DAY_MS, fromDay, type Spell, SPELLS } from "../../sim/plant/weather";
import type { Expectation, Sign } from "./expectations/expectation";
import { type Expected, faultsOf } from "./expectations/list";
import { type Setup, SETUPS } from "./setups";

const USUAL_HOURS = 16;
/** A board is given this long with a healthy unit before a slow fault begins. */
const LEARNING_MS = 4 * DAY_MS;
const HEALTHY_SPELL_MS = 7 * DAY_MS;
const EXTREME_EVERY_DAYS = 30;
const HEALTHY: Expectation = { signs: [], harmless: true };

/** One run: a house with a fault or none, in some weather, with some sensors. */
export interface Case {
  readonly title: string;
  readonly setup: Setup;
  readonly climate: Climate;
  /** The optional sensors that are fitted, in words, and all that are. */
  readonly wiring: string;
  readonly fitted: readonly SensorName[];
  readonly fault: Fault | undefined;
  readonly expectation: Expectation;
  /** The expectation's signs that bind with these sensors. */
  readonly signs: readonly Sign[];
  readonly blind: boolean;
  readonly design: Design;
  readonly seed: number;
  /** Whether each size, lag and sensor's error is at one end of its range. */
  readonly extreme: boolean;
  readonly onsetMs: number;
  readonly endMs: number;
}

export interface Year {
  readonly name: string;
  readonly climate: Climate;
  readonly hours: number;
}

export const DEFAULT_WIRING = "default wiring";
export const EVERY_SENSOR = "every sensor";

export function faultCases(seed: number): Case[] {
  return SETUPS.flatMap((setup) =>
    faultsOf(setup).flatMap((expected) =>
      spellsFor(expected).flatMap((spell) =>
        wiringsFor(setup, expected).map((added) => faultCase(setup, expected, spell, added, seed)),
      ),
    ),
  );
}

/** Each set-up lives through each spell with either wiring, and each year with one or the other. */
export function healthyCases(years: readonly Year[], seed: number): Case[] {
  return SETUPS.flatMap((setup, index) => [
    ...Object.entries(SPELLS).flatMap(([spell, climate]) =>
      [[], setup.optional].map((added) =>
        healthyCase(setup, spell, climate, added, HEALTHY_SPELL_MS, seed),
      ),
    ),
    ...years.map(({ name, climate, hours }, year) => {
      const added = (index + year + seed) % 4 === 0 ? [] : setup.optional;
      return healthyCase(setup, name, climate, added, hours * HOUR_MS, seed);
    }),
    ...years.flatMap((year) => extremeWeeks(setup, year, seed)),
  ]);
}

/** A week of each month, each in another extreme house with another mix of sensors. */
function extremeWeeks(setup: Setup, { name, climate, hours }: Year, seed: number): Case[] {
  const lastDay = (hours * HOUR_MS - HEALTHY_SPELL_MS) / DAY_MS;
  return range(0, lastDay, EXTREME_EVERY_DAYS).map((day) => {
    const weather = `extreme house, ${name} from day ${day + 1}`;
    const random = seededRandom(seedFor(`${setup.name}, ${weather}`, seed));
    const added = setup.optional.filter(() => random() < 2 / 3);
    return {
      ...healthyCase(setup, weather, fromDay(day, climate), added, HEALTHY_SPELL_MS, seed),
      design: drawDesign(setup.installation, atTheEnds(random)),
      extreme: true,
    };
  });
}

/** Those whose titles have every one of the texts between the commas of `only`, as whole words. */
export function chosen(cases: readonly Case[], only: string): Case[] {
  const words = (text: string): string =>
    ` ${text
      .toLowerCase()
      .replace(/[\s,]+/g, " ")
      .trim()} `;
  const wanted = only
    .split(",")
    .filter((text) => text.trim())
    .map(words);
  return cases.filter(({ title }) => wanted.every((text) => words(title).includes(text)));
}

function spellsFor({ fault }: Expected): Spell[] {
  if (fault.kind === "drain") return ["summer"];
  // A cold snap doesn't last for the weeks of a slow fault.
  return fault.how === "slowly lost" ? ["frosty week", "summer"] : (Object.keys(SPELLS) as Spell[]);
}

/** None of the optional sensors, all of them, and each set that a sign says is enough. */
function wiringsFor(setup: Setup, { fault, expectation }: Expected): (readonly SensorName[])[] {
  const { standard, optional } = setup;
  if (optional.includes(fault.part as SensorName)) return [optional];
  const enough = expectation.signs
    .filter(({ needs }) => needs.every((name) => [...standard, ...optional].includes(name)))
    .map(({ needs }) => optional.filter((name) => needs.includes(name)));
  return [...new Map([[], ...enough, optional].map((added) => [added.join(), added])).values()];
}

function faultCase(
  setup: Setup,
  { fault, expectation }: Expected,
  spell: Spell,
  added: readonly SensorName[],
  seed: number,
): Case {
  const house = houseFor(`${nameOf(fault)}, ${setup.name}, ${spell}`, setup, added, seed);
  const { random, fitted } = house;
  const signs = expectation.signs.filter(({ needs }) => needs.every((it) => fitted.includes(it)));
  const onsetMs = expectation.side ? LEARNING_MS : between(random, 2, 9) * HOUR_MS;
  return {
    ...house,
    climate: SPELLS[spell],
    fault,
    expectation,
    signs,
    blind:
      expectation.blind === true ||
      (expectation.blindUntold === true && signs.every(isHiddenByBackup)),
    onsetMs,
    endMs: onsetMs + (expectation.hours ?? USUAL_HOURS) * HOUR_MS,
  };
}

function isHiddenByBackup({ of }: Sign): boolean {
  return of.endsWith(" alone");
}

function healthyCase(
  setup: Setup,
  weather: string,
  climate: Climate,
  added: readonly SensorName[],
  endMs: number,
  seed: number,
): Case {
  const house = houseFor(`healthy, ${setup.name}, ${weather}`, setup, added, seed);
  return {
    ...house,
    climate,
    fault: undefined,
    expectation: HEALTHY,
    signs: [],
    blind: false,
    onsetMs: 0,
    endMs,
  };
}

type House = Pick<Case, "title" | "setup" | "wiring" | "fitted" | "design" | "seed" | "extreme">;

/** The title picks the house, so that a case is the same alone as among the rest, however it is wired. */
function houseFor(
  title: string,
  setup: Setup,
  added: readonly SensorName[],
  campaignSeed: number,
): House & { random: Random } {
  const seed = seedFor(title, campaignSeed);
  const random = seededRandom(seed);
  const some = added.length === 0 ? DEFAULT_WIRING : added.join(" and ");
  const wiring = added.length === setup.optional.length ? EVERY_SENSOR : some;
  return {
    title: `${title}, ${wiring}`,
    setup,
    wiring,
    fitted: [...setup.standard, ...added],
    design: drawDesign(setup.installation, random),
    seed,
    extreme: false,
    random,
  };
}

function seedFor(title: string, campaignSeed: number): number {
  return createHash("sha256").update(`${campaignSeed} ${title}`).digest().readInt32LE();
}
