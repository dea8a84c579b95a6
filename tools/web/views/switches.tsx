import type { VNode } from "preact";
import { unitNamed } from "../../../modules/control/units/table";
import type { Change } from "../../../modules/model/settings/changes";
import type { Settings } from "../../../modules/model/settings/setting";
import { groupOf, positionsOf, positionWords } from "../../../modules/model/settings/switches";
import { useAttempt } from "./attempt";
import { Card, Refusal } from "./parts";

const DEFROST_INTERVALS = ["30min", "60min", "90min", "120min"];

interface Props {
  readonly settings: Settings;
  readonly onChange: (change: Change) => void;
}

/** A picture of the board that Frostline replaces. It shows the same settings as the form. */
export function Switches({ settings, onChange }: Props): VNode | null {
  const { run, error } = useAttempt();
  const props: Props = { settings, onChange: (change) => void run(() => onChange(change)) };
  const oldBoard = unitNamed(settings.unit)?.oldBoard;
  if (!oldBoard) return null;
  const { switchBanks = [], jumpers, defrostPins } = oldBoard;
  return (
    <Card title="Carrier's switches and jumpers">
      <p class="muted">Copy the old board here, and the settings follow.</p>
      <div class="pcb">
        {switchBanks.map(([prefix, size]) => (
          <Bank
            key={prefix}
            title={switchBanks.length > 1 ? prefix.replace("-", "") : "DIP switches"}
            prefix={prefix}
            size={size}
            {...props}
          />
        ))}
        {jumpers && <Jumpers names={jumpers} {...props} />}
        {defrostPins && <DefrostBoard {...props} />}
      </div>
      <Refusal text={error} />
    </Card>
  );
}

/** There is none for a switch that isn't used, or for a value that Carrier's board lacks. */
function isOn(name: string, settings: Settings): boolean | undefined {
  const group = groupOf(name);
  const positions = group && positionsOf(group, settings);
  return positions ? positions[group.names.indexOf(name)] === "1" : undefined;
}

function Bank(props: Props & { title: string; prefix: string; size: number }): VNode {
  const { title, prefix, size, settings, onChange } = props;
  const names = Array.from({ length: size }, (_, index) => `${prefix}${index + 1}`);
  const groups = [...new Set(names.flatMap((name) => groupOf(name) ?? []))];
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <div class="dip">
        {names.map((name, index) => (
          <Dip
            key={name}
            label={`${name}, ${groupOf(name)?.setting ?? "not used"}`}
            mark={String(index + 1)}
            on={isOn(name, settings)}
            onMove={groupOf(name) && ((position) => onChange([name, position]))}
          />
        ))}
      </div>
      <ul>
        {groups.map((group) => (
          <li key={group.setting}>
            <b>{group.names.map((name) => name.slice(prefix.length)).join(" ")}</b> {group.setting}{" "}
            {settings[group.setting]}
            {!positionsOf(group, settings) && " (no positions give this)"}
          </li>
        ))}
      </ul>
    </figure>
  );
}

interface DipProps {
  readonly label: string;
  readonly mark: string;
  readonly on: boolean | undefined;
  readonly onMove: ((position: string) => void) | undefined;
}

function Dip({ label, mark, on, onMove }: DipProps): VNode {
  return (
    <button
      role="checkbox"
      title={label}
      aria-label={label}
      aria-checked={on ?? "mixed"}
      disabled={!onMove}
      onClick={() => onMove?.(on ? "off" : "on")}
    >
      <i />
      {mark}
    </button>
  );
}

function Jumpers({ names, settings, onChange }: Props & { names: readonly string[] }): VNode {
  return (
    <figure>
      <figcaption>Jumpers</figcaption>
      {names.map((name) => {
        const intact = isOn(name, settings) === true;
        const words = positionWords(name);
        const setting = groupOf(name)?.setting ?? "";
        return (
          <button
            key={name}
            class="jumper"
            role="checkbox"
            aria-label={`${name} intact, ${setting}`}
            aria-checked={intact}
            onClick={() => onChange([name, words[Number(!intact)]])}
          >
            <svg viewBox="0 0 64 24" aria-hidden="true">
              <circle cx={7} cy={16} r={4.5} />
              <circle cx={57} cy={16} r={4.5} />
              <path d={intact ? "M7 16V7H57V16" : "M7 16V7H20l5-5M57 16V7H44l-5 6"} />
            </svg>
            <span>
              <b>{name}</b> {words[Number(intact)]}: {setting} {settings[setting]}
            </span>
          </button>
        );
      })}
    </figure>
  );
}

function DefrostBoard({ settings, onChange }: Props): VNode {
  return (
    <>
      <figure>
        <figcaption>Defrost board: minutes between defrosts</figcaption>
        <div class="pins" role="radiogroup" aria-label="Minutes between defrosts">
          {DEFROST_INTERVALS.map((interval) => (
            <label key={interval}>
              <input
                type="radio"
                name="pins"
                checked={settings.defrostInterval === interval}
                onChange={() => onChange(["defrostInterval", interval])}
              />
              {parseInt(interval)}
            </label>
          ))}
        </div>
      </figure>
      <figure>
        <figcaption>Quiet shift</figcaption>
        <div class="dip">
          <Dip
            label="Quiet shift switch"
            mark="QS"
            on={settings.quietShift === "on"}
            onMove={(position) => onChange(["quietShift", position])}
          />
        </div>
      </figure>
    </>
  );
}
