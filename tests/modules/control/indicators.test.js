import { FAULT_PATTERNS } from "../../../modules/control/relays/patterns";
import { RelayDriver } from "../../../modules/control/relays/relay-driver";

function flashingCode2() {
  const driver = new RelayDriver({ write() {} });
  driver.ledFault.show(FAULT_PATTERNS.hp, 1000);
  return driver;
}

test("T2 a code wakes the board only when its LED changes", () => {
  const { ledFault } = flashingCode2();
  const wakes = [];
  while (wakes.length < 5) {
    const nowMs = ledFault.nextMs;
    ledFault.advance(nowMs);
    wakes.push(`${ledFault.level ? "on" : "off"} ${nowMs}`);
  }
  expect(wakes).toEqual(["off 1250", "on 1500", "off 1750", "on 12000", "off 12250"]);
});

test("T2 only the alarm and the LEDs have a pattern", () => {
  const driver = flashingCode2();
  const names = ["ledFault", "alarm", "fan"].map((output) => driver.patternOf(output).name);
  expect(names).toEqual(["flashing code 2", "dark", "dark"]);
});
