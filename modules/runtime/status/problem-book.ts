import { freeze } from "../../base/freeze";
import { EVIDENCE } from "../../control/evidence";
import { causeOfTrip } from "../../control/parts/fault-memory";
import { AIR_COIL_TOO_COOL_F } from "../../control/water/monitors";
import { doubtOf, NEVER_CLOSED } from "../../model/doubts";
import { FLOW_CHECKS, type Problem, type Sign, SIGN_LIST, SIGNS } from "../../model/problems";
import { Reading, showReadings } from "../../model/sensors/table";
import { Narrator, type View } from "./view";

/** Keeps when each of control's problems began, and what was seen then. */
export class ProblemBook {
  /** The gravest first. It is a new list after each change. */
  standing: readonly Problem[] = freeze([]);
  /** Control's own sets, as they were at that change. */
  alarms = 0;
  notices = 0;

  /** Call it once those sets have changed. */
  update(view: View): void {
    const { control } = view;
    const problems = control?.context.problems;
    this.alarms = problems?.alarms ?? 0;
    this.notices = problems?.notices ?? 0;
    const standing: Problem[] = [];
    for (const sign of SIGN_LIST) {
      if (!control || !problems?.has(sign)) continue;
      const known = this.standing.find(({ cause }) => cause === sign.name);
      standing.push(known ?? begin(sign, new Narrator(view, control)));
    }
    this.standing = freeze(standing);
  }
}

/** A switch that was never there says nothing of the filter. */
function checkOfTrip(narrator: Narrator): string {
  const { view } = narrator;
  const { frame, memory } = view;
  const cause = causeOfTrip(memory);
  const unwired = frame.doubts & NEVER_CLOSED & doubtOf(cause.toUpperCase());
  if (unwired) return SIGNS["not-wired"].check ?? "";
  if (cause !== "hp") return narrator.describe(cause).check;
  return `${checkOfCondenser(view)} Then put gauges on, for an overcharge, and test the switch.`;
}

/** High pressure comes of whichever coil is giving off the heat. */
function checkOfCondenser({ control, unit }: View): string {
  if (!control?.sequence.circuit.cooling) return FLOW_CHECKS.indoors;
  return unit?.traits.source === "water" ? FLOW_CHECKS.water : FLOW_CHECKS.outdoors;
}

function checkOfCoil({ view }: Narrator): string {
  const { readings } = view.frame;
  const cold = readings[Reading.FP2] < AIR_COIL_TOO_COOL_F;
  return cold ? `${FLOW_CHECKS.indoors} Then check the charge.` : checkOfCondenser(view);
}

function begin(sign: Sign, narrator: Narrator): Problem {
  const { unit, frame } = narrator.view;
  return {
    name: sign.of,
    cause: sign.name,
    grade: sign.grade,
    title: sign.title,
    evidence: EVIDENCE[sign.name]?.(narrator) ?? "",
    sensors: showReadings(unit?.inputs ?? [], frame.readings),
    check: sign.check ?? (sign.name === "performance" ? checkOfCoil : checkOfTrip)(narrator),
    sinceMs: frame.nowMs,
  };
}
