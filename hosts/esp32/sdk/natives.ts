// Each is in native.c. Written in just this form, it compiles to a direct call of the C.

/** Starts the control loop's watchdog and the restart handler, and gives the reset reason. */
export function startGuards(this: unknown): number {
  return native("frostline_start_guards").call(this);
}

export function feedWatchdog(this: unknown): void {
  return native("frostline_feed_watchdog").call(this);
}

export function setSafeLevel(this: unknown, pin: number, level: number): void {
  return native("frostline_set_safe_level").call(this, pin, level);
}

export function readNoInit(this: unknown): number {
  return native("frostline_read_no_init").call(this);
}

export function writeNoInit(this: unknown, bits: number): void {
  return native("frostline_write_no_init").call(this, bits);
}
