import type { PlayOptions, PlayReport } from "../../hosts/virtual/remote-player";
import type { RunListener, Scenario } from "../../hosts/virtual/scenario";

/** Plays a scenario to its end on one JavaScript engine. */
export type Engine = (
  scenario: Scenario,
  options: PlayOptions,
  listener: RunListener,
) => Promise<unknown>;

export function relay(report: PlayReport, listener: RunListener): void {
  if ("change" in report) listener.change(...report.change);
  else if ("failure" in report) listener.fail(report.failure);
}
