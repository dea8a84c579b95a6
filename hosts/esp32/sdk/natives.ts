// Each is in native.c.

/** Starts the control loop's watchdog and the restart handler, and gives the reset reason. */
export function startGuards(): number {
  return native("frostline_start_guards").call(undefined);
}

export function feedWatchdog(): void {
  native("frostline_feed_watchdog").call(undefined);
}

export function setSafeLevel(pin: number, level: number): void {
  native("frostline_set_safe_level").call(undefined, pin, level);
}

export function readNoInit(): number {
  return native("frostline_read_no_init").call(undefined);
}

export function writeNoInit(bits: number): void {
  native("frostline_write_no_init").call(undefined, bits);
}
