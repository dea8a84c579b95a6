import type { PlayOptions, PlayReport, PlayRequest } from "../../hosts/virtual/remote-player";
import type { RunListener, Scenario } from "../../hosts/virtual/scenario";

/** Plays a scenario to its end on one JavaScript engine. */
export type Engine = (
  scenario: Scenario,
  options: PlayOptions,
  listener: RunListener,
) => Promise<unknown>;

const STEPS_PER_REQUEST = 16;

export function* playRequests(scenario: Scenario, options: PlayOptions): Generator<PlayRequest> {
  yield { start: { ...options, settings: scenario.settings } };
  for (let i = 0; i < scenario.steps.length; i += STEPS_PER_REQUEST) {
    yield { steps: scenario.steps.slice(i, i + STEPS_PER_REQUEST) };
  }
  yield { finish: scenario.endMs };
}

export function relay(report: PlayReport, listener: RunListener): void {
  if ("change" in report) listener.change(...report.change);
  else if ("failure" in report) listener.fail(report.failure);
}
