import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import {
  type Advice,
  ADVICE_WORDS,
  adviseByChart,
  adviseBySubcooling,
  CHART_TOLERANCE_F,
  SUBCOOLING_TOLERANCE_F,
} from "../../field/charging/advice";
import { CHART, SUBCOOLING, type SubcoolingSize } from "../../field/charging/chart";
import { whyOffChart, whyOffSubcooling } from "../../field/charging/off-chart";
import { readPressurePsig, readSubcoolingF, readTemperatureF } from "../../field/charging/readings";
import { messageOf } from "../../../modules/base/input-error";
import type { ChargingSize, UnitDefinition } from "../../../modules/control/unit";
import { ChargingChart, type ChartProps } from "./charging-chart";
import { type System, trimmed } from "../../sim/display/format";
import { Card, Refusal, Segmented } from "./parts";
import { scaleOf, textIn } from "../../sim/display/scales";

export interface ChargingProps {
  readonly system?: System;
  readonly unit: Pick<UnitDefinition, "chargingSizes"> | undefined;
  /** Offers every size, and not only those that the unit comes in. */
  readonly anySize?: boolean;
}

const ALL_SIZES = ["024-042", ...Object.keys(SUBCOOLING)] as readonly ChargingSize[];
const TONES = { add: "warn", recover: "warn", ok: "good", "off-chart": "bad" };
const FIELDS = {
  outdoor: { title: "Outdoor air", quantity: "temperature", read: readTemperatureF },
  pressure: { title: "Suction pressure", quantity: "pressure", read: readPressurePsig },
  suction: { title: "Suction line", quantity: "temperature", read: readTemperatureF },
  subcooling: { title: "Subcooling", quantity: "difference", read: readSubcoolingF },
} as const;

type Name = keyof typeof FIELDS;

/** A reading keeps its value when the page's units change. */
interface Typed {
  readonly text: string;
  readonly system: System;
  readonly value?: number;
  readonly error?: string;
}

export function ChargingView({ system = "us", unit, anySize }: ChargingProps): VNode {
  const own = unit?.chargingSizes ?? [];
  const offered = anySize ? ALL_SIZES : own;
  // The board can't tell an 048 from an 060, and their targets differ by more than the tolerance.
  const [chosen, choose] = useState<{ unit: typeof unit; size: ChargingSize | undefined }>();
  const size = chosen && chosen.unit === unit ? chosen.size : own.length === 1 ? own[0] : undefined;
  const [typed, setTyped] = useState<Partial<Record<Name, Typed>>>({});
  const names: Name[] =
    size === "024-042" ? ["outdoor", "pressure", "suction"] : ["outdoor", "subcooling"];
  const values = names.flatMap((name) => typed[name]?.value ?? []);
  const readings = values.length === names.length ? values : undefined;
  const judged =
    size && (size === "024-042" ? byChart(readings, system) : bySubcooling(size, readings, system));
  return (
    <div class="columns charging">
      <Card title="Charging assistant">
        <p class="muted">For the Carrier 50ZHA with R-22, running steadily in cooling.</p>
        {own.length === 0 && <p class="message warn">These figures don't apply to this unit.</p>}
        {offered.length > 1 && (
          <div class="field">
            <b>Unit size, from its data plate</b>
            <Segmented<ChargingSize | undefined>
              label="Unit size"
              value={size}
              options={offered.map((one) => [one, one])}
              onChange={(one) => choose({ unit, size: one })}
            />
          </div>
        )}
        {names.map((name) => (
          <Field
            key={name}
            name={name}
            system={system}
            typed={typed[name]}
            onType={(text) => setTyped({ ...typed, [name]: read(name, text, system) })}
          />
        ))}
        <div role="status" aria-label="Advice">
          {size && judged?.advice ? (
            <Verdict {...judged} advice={judged.advice} size={size} />
          ) : (
            <p class="message plain">
              {size ? "Enter each reading" : "Choose the unit's size"} to get advice.
            </p>
          )}
        </div>
      </Card>
      {judged && (
        <Card title={`Chart for size ${size}`}>
          <ChargingChart {...judged.chart} targetF={judged.advice?.targetF} />
          <p class="muted">
            ◆ your reading; ○ the target, on a bar that spans its tolerance.
            {size === "024-042" && " Each line is an outdoor temperature."}
          </p>
        </Card>
      )}
    </div>
  );
}

function read(name: Name, text: string, system: System): Typed {
  const field = FIELDS[name];
  if (!text.trim()) return { text, system };
  try {
    return { text, system, value: field.read(field.title, text, system === "metric") };
  } catch (error) {
    return { text, system, error: messageOf(error) };
  }
}

interface FieldProps {
  readonly name: Name;
  readonly system: System;
  readonly typed: Typed | undefined;
  readonly onType: (text: string) => void;
}

function Field({ name, system, typed, onType }: FieldProps): VNode {
  const id = useId();
  const [typing, setTyping] = useState(false);
  const scale = scaleOf(FIELDS[name].quantity, system);
  const converted = typed?.value !== undefined && typed.system !== system;
  const error = typing ? "" : (typed?.error ?? "");
  return (
    <div class="field">
      <label for={id}>{`${FIELDS[name].title}, ${scale.unit}`}</label>
      <input
        id={id}
        autocomplete="off"
        inputMode="decimal"
        value={converted ? trimmed(scale.shown(typed.value)) : (typed?.text ?? "")}
        aria-invalid={error !== ""}
        aria-describedby={`${id}-error`}
        onChange={() => setTyping(false)}
        onBlur={() => setTyping(false)}
        onInput={({ currentTarget }) => {
          setTyping(true);
          onType(currentTarget.value);
        }}
      />
      <Refusal text={error} id={`${id}-error`} />
    </div>
  );
}

interface Judged {
  readonly advice: Advice | undefined;
  readonly chart: ChartProps;
  /** Which reading is to blame, should the advice be that it is off the chart. */
  readonly outside: string;
}

function Verdict({
  advice,
  chart,
  outside,
  size,
}: Judged & { advice: Advice; size: ChargingSize }): VNode {
  const { scale } = chart.up;
  const tolerance = trimmed(scale.shown(chart.toleranceF) - scale.shown(0));
  return (
    <div class={`message ${TONES[advice.advice]}`}>
      <b>{ADVICE_WORDS[advice.advice]}</b>
      <p>
        {`For size ${size}, `}
        {advice.targetF === null
          ? outside
          : `the target is ${textIn(scale, advice.targetF)}, give or take\u00a0${tolerance}°.`}
      </p>
    </div>
  );
}

function byChart(readings: number[] | undefined, system: System): Judged {
  const degrees = scaleOf("temperature", system);
  const [outdoorF, psig, suctionF] = readings ?? [];
  const pressure = scaleOf("pressure", system);
  return {
    advice: readings && adviseByChart(outdoorF, psig, suctionF),
    outside: whyOffChart(outdoorF, system),
    chart: {
      across: { title: "Suction pressure", scale: pressure },
      up: { title: "Suction line", scale: degrees },
      lines: CHART.map((row) => ({ ...row, label: `${Math.round(degrees.shown(row.outdoorF))}°` })),
      reading: readings && [psig, suctionF],
      toleranceF: CHART_TOLERANCE_F,
    },
  };
}

function bySubcooling(
  size: SubcoolingSize,
  readings: number[] | undefined,
  system: System,
): Judged {
  const [outdoorF, subcoolingF] = readings ?? [];
  const degrees = scaleOf("temperature", system);
  return {
    advice: readings && adviseBySubcooling(size, outdoorF, subcoolingF),
    outside: whyOffSubcooling(size, system),
    chart: {
      across: { title: "Outdoor air", scale: degrees },
      up: { title: "Subcooling", scale: scaleOf("difference", system) },
      lines: [{ label: "", points: SUBCOOLING[size] }],
      reading: readings && [outdoorF, subcoolingF],
      toleranceF: SUBCOOLING_TOLERANCE_F,
    },
  };
}
