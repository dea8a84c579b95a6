import type { I2C } from "./io";

/** What `read` gives when the chip doesn't answer. */
export const NO_ANSWER = -1;

/** Every pin pulled weakly high, as after power-up. A pin must be so to serve as an input. */
export const RELEASED = 0xff;

/** A PCF8574: one byte written to its latch, one read from its pins. Nothing here throws. */
export class Pcf8574 {
  private i2c: I2C | undefined;
  private readonly byte = new Uint8Array(1);

  constructor(private readonly open: () => I2C) {}

  /** The levels on the pins. A relay's arc can spoil one transfer, so each has a second try. */
  read(retry = true): number {
    try {
      (this.i2c ??= this.open()).read(this.byte);
      return this.byte[0];
    } catch {
      return retry ? this.read(false) : NO_ANSWER;
    }
  }

  /** Says whether the chip took it. */
  write(levels: number, retry = true): boolean {
    try {
      this.byte[0] = levels;
      (this.i2c ??= this.open()).write(this.byte);
      return true;
    } catch {
      return retry && this.write(levels, false);
    }
  }

  close(): void {
    this.i2c?.close();
    this.i2c = undefined;
  }
}
