import type { ComponentChildren, VNode } from "preact";
import { describeFault } from "../../../modules/model/faults";
import { FILTER_DUE_NOTE, TRIPS } from "../../../modules/model/history";
import { SENSORS } from "../../../modules/model/sensors/table";
import { type DigitalInput, levelWords, type Output } from "../../../modules/model/signals";
import type { Status } from "../../../modules/model/status";
import type { Outcome } from "./attempt";
import { capitalised, durationText, readingText, type System } from "../../sim/display/format";
import { boardText } from "./board-text";
import { outputLabel, STATE_TONES, WARNING_LABELS } from "./labels";
import { ActionButton, Badge, Card, Figures, Lamp } from "./parts";
import { ProblemMessage } from "./problem-message";
import { hashOf } from "./tabs";

export interface StatusProps {
  readonly status: Status;
  readonly system?: System;
  /** When the board started, by the reader's clock, for a board that doesn't know the time. */
  readonly bootUtcMs?: number;
  /** Offered while the unit is locked out. */
  readonly onReset?: () => Outcome;
}

/** Its children come after the summary and the problems. */
export function StatusView(props: StatusProps & { children?: ComponentChildren }): VNode {
  const { status } = props;
  return (
    <div class="stack">
      <Card title="Now">
        <StatusSummary {...props} />
        <Figures items={figuresOf(props)} />
      </Card>
      {props.children}
      {status.unit !== "none" && (
        <div class="columns">
          <Outputs {...props} />
          <Inputs status={status} />
        </div>
      )}
    </div>
  );
}

/** The state, what the unit is doing, and what to check if it has tripped. */
export function StatusSummary({ status, system = "us", bootUtcMs, onReset }: StatusProps): VNode {
  const { state, summary, problems, uptimeMs } = status;
  const [headline, ...rest] = boardText(summary, system).split(". ");
  const fault = describeFault(status.fault, status.sensors);
  const code = `Code ${fault.code}, ${fault.title}`;
  const afterTrip =
    state !== "voltage" &&
    !TRIPS.includes(status.fault) &&
    " This came after the trip, which History names.";
  const notes = status.notes.filter((note) => !problems.some(({ title }) => title === note));
  return (
    <div class="summary">
      <div class="row">
        <p class="headline">{headline.replace(/\.$/, "")}</p>
        <StateBadges status={status} />
        {status.testMode && <Badge tone="info">Test mode</Badge>}
      </div>
      <p class="detail">{rest.join(". ")}</p>
      {problems.map((problem) => (
        <ProblemMessage key={problem.cause} {...{ problem, uptimeMs, bootUtcMs, system }}>
          {problem.name === "lockout" && (
            <div class="row">
              <p>
                {code}.{afterTrip}
              </p>
              {onReset && <ActionButton onAction={onReset}>Reset lockout</ActionButton>}
            </div>
          )}
        </ProblemMessage>
      ))}
      {(state === "retry" || state === "voltage") && (
        <p class="message warn">
          <b>{code}. Check first:</b> {boardText(fault.check, system)}
          {afterTrip}
        </p>
      )}
      {notes.map((note) => (
        <p class="message info" key={note}>
          {capitalised(boardText(note, system))}
          {note === FILTER_DUE_NOTE && (
            <>
              {". "}
              <a href={hashOf("History")} onClick={() => scrollTo(0, 0)}>
                Reset it in History
              </a>
            </>
          )}
        </p>
      ))}
    </div>
  );
}

/** A warning takes the place of "Normal", and stands beside any other state. */
function StateBadges({ status: { state, warnings, testMode } }: StatusProps): VNode {
  // Test mode borrows the alarm for its code, so nothing can vouch that all is well.
  const tone = state === "normal" && testMode ? "plain" : STATE_TONES[state];
  return (
    <span class="row" role="status" aria-label="State">
      {(state !== "normal" || warnings.length === 0) && (
        <Badge tone={tone}>{capitalised(state)}</Badge>
      )}
      {warnings.map((warning) => (
        <Badge key={warning} tone={warning === "alarm" ? "bad" : "warn"}>
          {WARNING_LABELS[warning]}
        </Badge>
      ))}
    </span>
  );
}

function figuresOf({ status, system = "us" }: StatusProps): [string, string][] {
  const figures: [string, string][] = [
    ["Demand", status.demand],
    ["Last fault", describeFault(status.fault, status.sensors).title],
    ["Trips in this call", String(status.trips)],
    ["Up for", durationText(status.uptimeMs)],
  ];
  for (const sensor of SENSORS) {
    const reading = status.sensors[sensor.name];
    const label = sensor.name === "VAC" ? "Supply" : `${sensor.place}, ${sensor.name}`;
    if (reading !== undefined) figures.push([label, readingText(sensor, reading, system)]);
  }
  return figures;
}

function Outputs({ status, system = "us" }: StatusProps): VNode {
  return (
    <Card title="Outputs, and why">
      <ul class="rows outputs">
        {(Object.entries(status.outputs) as [Output, boolean][]).map(([name, on]) => (
          <li key={name}>
            <b>{outputLabel(name, status.furnace)}</b>
            <Lamp on={on} />
            <span class="muted">{boardText(status.reasons[name] ?? "", system)}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Inputs({ status }: StatusProps): VNode {
  return (
    <Card title="Inputs">
      <ul class="rows inputs">
        {(Object.entries(status.inputs) as [DigitalInput, boolean][]).map(([name, on]) => (
          <li key={name}>
            <code>{name}</code>
            <Lamp on={on}>{levelWords(name)[Number(on)]}</Lamp>
          </li>
        ))}
      </ul>
    </Card>
  );
}
