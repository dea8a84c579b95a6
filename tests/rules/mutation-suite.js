// The tests that `npm run mutate` runs, as one file, so that each mutant loads the firmware once.
// The quickest come first, since a run ends at its first failure.
describe("guard", () => void require("../guard.test.js"));
describe("time", () => void require("../time.test.js"));
describe("every unit", () => void require("./every-unit.test.js"));
describe("packaged", () => void require("./packaged.test.js"));
describe("Complete C", () => void require("./complete-c.test.js"));
describe("Deluxe D", () => void require("./deluxe-d.test.js"));
describe("defrost", () => void require("./defrost.test.js"));
describe("setback", () => void require("./setback.test.js"));
describe("water source", () => void require("./water-source.test.js"));
describe("test mode", () => void require("./test-mode.test.js"));
describe("status", () => void require("../status.test.js"));
describe("live settings", () => void require("./live-settings.test.js"));
