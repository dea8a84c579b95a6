import type { Pins } from "../host";
import { Out } from "../signals/signals";
import { DARK, Flasher } from "./flasher";

/** The only writer of outputs: what the guard has granted, with the alarm and the LEDs. */
export class RelayDriver {
  /** What was last written. */
  outputs = 0;
  /** When an indicator next changes. */
  nextMs = Infinity;
  readonly alarm = new Flasher(Out.alarm);
  readonly ledStatus = new Flasher(Out.ledStatus);
  readonly ledTest = new Flasher(Out.ledTest);
  readonly ledFault = new Flasher(Out.ledFault);
  private readonly flashers = [this.alarm, this.ledStatus, this.ledTest, this.ledFault];
  private granted = 0;

  constructor(private readonly pins: Pins) {}

  drive(granted: number, nowMs: number): void {
    this.granted = granted;
    this.flash(nowMs);
  }

  /** Moves the indicators on, which needs no control pass. */
  flash(nowMs: number): void {
    const flashers = this.flashers;
    let outputs = this.granted;
    let nextMs = Infinity;
    for (let i = 0; i < flashers.length; i++) {
      const flasher = flashers[i];
      if (nowMs >= flasher.nextMs) flasher.advance(nowMs);
      if (flasher.nextMs < nextMs) nextMs = flasher.nextMs;
      outputs |= flasher.level;
    }
    this.nextMs = nextMs;
    if (outputs !== this.outputs) this.pins.write((this.outputs = outputs));
  }

  /** Writes even if all should be off already, since relays can stay on through a restart. */
  allOff(): void {
    this.pins.write((this.outputs = this.granted = 0));
    for (const flasher of this.flashers) flasher.show(DARK, 0);
  }
}
