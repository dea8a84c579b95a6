import type { VNode } from "preact";
import { isCurrentSwitch } from "../../../../../hosts/esp32/drivers/sensors/current";
import { WIRING_SETTINGS } from "../../../../../hosts/esp32/wiring/settings";
import { UNIT_LIST } from "../../../../../modules/control/units/list";
import { CONTROL_SETTINGS, unitNamed } from "../../../../../modules/control/units/table";
import { resolveChanges } from "../../../../../modules/model/settings/changes";
import type { Setting, Settings } from "../../../../../modules/model/settings/setting";
import type { Signal } from "../../../../../modules/model/signals";
import { roleOf } from "../../../../ship/boards/roles";
import { capitalised } from "../../../../sim/display/format";
import { useAttempt } from "../../../views/attempt";
import { Card, Refusal } from "../../../views/parts";
import { Switches } from "../../../views/switches";
import { isRunning, KNOWN_SETTINGS } from "../board";
import { Choices } from "../choices";
import { CopyCard } from "../equipment/copy-card";
import { changesIn, draftOf, isAnswered, setupOf, withUnit } from "../equipment/plan";
import { QuestionList } from "../equipment/question-list";
import { equipmentQuestions, optionalWires, type Question } from "../equipment/questions";
import { sensorQuestions } from "../equipment/questions";
import { StartCard } from "../equipment/start-card";
import { withWire } from "../equipment/terminals";
import type { Setup } from "../fitted";
import { SettingsForm } from "../settings-form";
import type { Step, StepProps } from "../step";

export const EQUIPMENT: Step = {
  name: "equipment",
  title: "Describe the equipment",
  View: EquipmentStep,
  progress({ job, board }) {
    if (changesIn(board, job.unsent.equipment).length > 0)
      return { text: "not saved", done: false };
    return { text: isRunning(board) ? board.status.unit : "", done: isRunning(board) };
  },
};

interface PlanProps {
  readonly setup: Setup;
  readonly onPlan: (plan: Settings, stated?: string) => void;
}

function EquipmentStep(props: StepProps & { next(): void }): VNode {
  const { job, board } = props;
  const draft = job.unsent.equipment;
  const setup = setupOf(board, draft);
  const { settings } = setup;
  const { run, error } = useAttempt();
  const units = UNIT_LIST.map(({ name, title }) => ({ name, title, detail: name }));

  function keep(equipment: Settings): void {
    job.unsent.equipment = equipment;
    job.changed();
  }
  const onPlan = (plan: Settings, stated?: string): void =>
    keep(draftOf(board, draft, plan, stated));
  const change = (changes: Settings): void => keep({ ...job.unsent.equipment, ...changes });
  const ask = (questions: readonly Question[]): VNode => (
    <QuestionList
      questions={questions}
      isAnswered={(question) => isAnswered(board, draft, question)}
      onAnswer={onPlan}
    />
  );
  const form = (title: string, table: readonly Setting[]): VNode => (
    <SettingsForm
      key={settings.unit}
      title={title}
      table={table}
      values={settings}
      onSave={change}
    />
  );

  return (
    <>
      <CopyCard {...props} />
      <Card title="Which equipment is it?">
        <Choices
          label="Unit"
          value={settings.unit}
          options={units}
          onChange={(unit) => run(() => keep(withUnit(board, draft, unit)))}
        />
        <Refusal text={capitalised(error)} />
      </Card>
      {settings.unit !== "none" && (
        <>
          <Card title="What has it got?">{ask(equipmentQuestions(setup))}</Card>
          <Switches
            settings={settings}
            onChange={(moved) => change(resolveChanges([moved], CONTROL_SETTINGS, settings))}
          />
          <OptionalWires setup={setup} onPlan={onPlan} />
          <Card title="Which sensors are fitted?">
            <p class="muted">
              A DS18B20 probe, and anything on an ADS1115 module, needs no calibration. With SAT,
              RAT and AMPS the board can tell that the unit is really heating and cooling.
            </p>
            {ask(sensorQuestions(setup))}
          </Card>
          {form("Settings that follow from these answers", followUps(setup))}
          <details>
            <summary>Every setting of this unit</summary>
            {form("Settings", CONTROL_SETTINGS.slice(1))}
          </details>
          <details>
            <summary>Move a signal to another terminal</summary>
            {form(
              "Terminals",
              WIRING_SETTINGS.filter(({ restarts }) => restarts),
            )}
          </details>
          <StartCard {...props} />
        </>
      )}
    </>
  );
}

/** The settings that are a real choice, once the answers are known. */
function followUps({ wiring, settings }: Setup): Setting[] {
  const has = (signal: Signal): boolean => wiring.pinOf(signal) !== undefined;
  const unit = unitNamed(settings.unit);
  const names: string[] = [];
  if (wiring.map.looseRelays) names.push("outputPolarity");
  if (has("AMPS") && !isCurrentSwitch(settings)) names.push("ampsRange");
  if (settings.demandFrom === "zone") names.push("heatSetpoint", "coolSetpoint");
  if (has("OAT")) names.push("compressorLockoutBelow", "auxLockoutAbove");
  if (has("OAT") && has("OCT")) names.push("defrostMethod");
  // The picture of an old defrost board asks for it already.
  if (unit?.traits.source === "air" && !unit.oldBoard?.defrostPins) names.push("defrostInterval");
  return KNOWN_SETTINGS.filter(({ name }) => names.includes(name));
}

function OptionalWires({ setup, onPlan }: PlanProps): VNode {
  const { wiring, settings } = setup;
  const { run, error } = useAttempt();
  const wires = optionalWires(setup);
  const missing = wires.filter(({ fitted }) => !fitted).map(({ signal }) => signal);

  function fit(signals: readonly Signal[], fitted: boolean): void {
    const add = (plan: Settings, signal: Signal): Settings =>
      withWire(wiring.map, plan, signal, fitted);
    void run(() => onPlan(signals.reduce(add, settings)));
  }

  const all = missing.length > 1 && (
    <button onClick={() => fit(missing, true)}>All of these</button>
  );
  return (
    <Card title="What else is wired to the board?" tools={all}>
      <div class="ticks">
        {wires.map(({ signal, fitted }) => (
          <label key={signal}>
            <input type="checkbox" checked={fitted} onChange={() => fit([signal], !fitted)} />
            {roleOf(signal, settings)} <code class="muted">{signal}</code>
          </label>
        ))}
      </div>
      <Refusal text={capitalised(error)} />
    </Card>
  );
}
