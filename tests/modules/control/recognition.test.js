import { Recognition, USUAL_TIMING } from "../../../modules/control/sensing/recognition";
import { In } from "../../../modules/model/signals";

/** Makes each input live at its time, and gives the time at which each counts. */
function countedAt(liveAt) {
  const recognition = new Recognition(USUAL_TIMING);
  const counted = {};
  let raw = 0;
  for (let nowMs = 0; nowMs <= 1000; nowMs += 5) {
    for (const name in liveAt) if (liveAt[name] === nowMs) raw |= In[name];
    const inputs = recognition.update(nowMs, raw);
    for (const name in liveAt) if (inputs & In[name]) counted[name] ??= nowMs;
  }
  return counted;
}

function ordersOf(names) {
  if (names.length === 0) return [[]];
  return names.flatMap((first) =>
    ordersOf(names.filter((name) => name !== first)).map((rest) => [first, ...rest]),
  );
}

test.each([
  { live: [0, 130, 260, 390], counts: [640, 640, 640, 640] },
  { live: [0, 100, 230, 330], counts: [580, 580, 580, 580] },
  { live: [0, 100, 200, 225], counts: [475, 475, 475, 475] },
  { live: [0, 130, 265, 395], counts: [380, 380, 645, 645] },
  { live: [0, 135, 265, 400], counts: [250, 515, 515, 650] },
])("G2 wires that go live at $live ms count at $counts, in any order", ({ live, counts }) => {
  for (const wires of ordersOf(["Y1", "Y2", "W2", "G"])) {
    const timed = (times) => Object.fromEntries(wires.map((wire, i) => [wire, times[i]]));
    expect(countedAt(timed(live))).toEqual(timed(counts));
  }
});

test.each(["DFT", "LP", "TEST"])("G2 %s, which is no thermostat wire, holds none back", (name) => {
  for (const [first, last] of ordersOf(["Y1", "G"])) {
    expect(countedAt({ [first]: 0, [name]: 100, [last]: 200 })).toEqual({
      [first]: 250,
      [name]: 350,
      [last]: 450,
    });
  }
});
