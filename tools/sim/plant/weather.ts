import { HOUR_MS } from "../../../modules/base/timeline";
import type { Air } from "../house/frost";

export const DAY_MS = 24 * HOUR_MS;

/** Every run begins at midnight. */
export interface Climate {
  airAt(ms: number): Air;
  /** Where the ground and a building's loop stand, from -1 in late winter to 1 in late summer. */
  seasonAt(ms: number): number;
}

function spell(meanF: number, swingF: number, humidity: number, season: number): Climate {
  return {
    airAt(ms) {
      const afternoon = Math.sin((2 * Math.PI * (ms - 9 * HOUR_MS)) / DAY_MS);
      const front = Math.sin((2 * Math.PI * ms) / (4.3 * DAY_MS));
      return {
        temperatureF: meanF + swingF * afternoon - 3 * front,
        humidity: humidity - 0.06 * afternoon,
      };
    },
    seasonAt: () => season,
  };
}

export const SPELLS = {
  "cold snap": spell(8, 7, 0.65, -1),
  "frosty week": spell(32, 4, 0.88, -0.7),
  summer: spell(88, 9, 0.5, 0.9),
} as const;
export type Spell = keyof typeof SPELLS;

/** A year of hours from the first of January, in either hemisphere. */
export function yearOf(hours: readonly Air[]): Climate {
  const wave = (hour: number): number => -Math.cos((2 * Math.PI * (hour - 800)) / 8760);
  const meanF = hours.reduce((sum, air) => sum + air.temperatureF, 0) / hours.length;
  const north = hours.reduce((sum, air, hour) => sum + (air.temperatureF - meanF) * wave(hour), 0);
  return {
    airAt(ms) {
      const hour = Math.floor(ms / HOUR_MS);
      const from = hours[Math.min(hour, hours.length - 1)];
      const to = hours[Math.min(hour + 1, hours.length - 1)];
      const riseF = (to.temperatureF - from.temperatureF) * (ms / HOUR_MS - hour);
      return { temperatureF: from.temperatureF + riseF, humidity: from.humidity };
    },
    seasonAt: (ms) => Math.sign(north) * wave(ms / HOUR_MS),
  };
}

export function fromDay(day: number, climate: Climate): Climate {
  return {
    airAt: (ms) => climate.airAt(ms + day * DAY_MS),
    seasonAt: (ms) => climate.seasonAt(ms + day * DAY_MS),
  };
}

/** From 0 between six and six to 1 at noon. */
export function sunAt(ms: number): number {
  const fromNoon = ((ms % DAY_MS) / HOUR_MS - 12) / 6;
  return Math.max(0, 1 - fromNoon * fromNoon);
}
