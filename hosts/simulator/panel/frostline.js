// The simulator's window in mcsim: switches and sliders on the left, and lamps on the right.
import { ControlsColumn, PopupRow, SliderRow, SwitchRow } from "ControlsPane";
import { DeviceBehavior, DeviceContainer, DeviceScreen } from "DevicePane";

const LEVEL_WORDS = {
  HP: ["open", "closed"],
  LP: ["open", "closed"],
  DFT: ["open", "closed"],
  CO: ["dry", "wet"],
};
const SLIDERS = {
  FP1: { min: 0, max: 140, step: 1, unit: " F" },
  FP2: { min: 0, max: 140, step: 1, unit: " F" },
  VAC: { min: 0, max: 36, step: 1, unit: " V" },
};
const ROW_HEIGHT = 24;

const board = new Skin({ fill: "#17222e" });
const lamp = new Skin({ fill: ["#34455a", "#46d07f", "#ffb020"] });
const lampText = new Style({
  font: "bold 12px Open Sans",
  color: ["#c3cfdd", "#10161d", "#10161d"],
});
const text = (font, color) => new Style({ font: `${font} Open Sans`, color, horizontal: "left" });
const heading = text("bold 15px", "#ffffff");
const name = text("bold 13px", "#ffffff");
const plain = text("13px", "#c3cfdd");

const OutputRow = Row.template((output) => ({
  left: 0,
  right: 0,
  height: ROW_HEIGHT,
  name: output,
  contents: [
    Label(output, { width: 40, height: ROW_HEIGHT - 4, skin: lamp, style: lampText }),
    Label(output, { left: 10, width: 120, style: name, string: output }),
    Label(output, { left: 0, right: 0, style: plain }),
  ],
}));

function show(label, string) {
  if (label.string !== string) label.string = string;
}

class PanelBehavior extends DeviceBehavior {
  onLaunch(container) {
    this.unit = undefined;
    this.postJSON(container, {});
  }

  onInput(container, { label, value }) {
    this.postJSON(container, { input: label, value: Number(value) });
  }

  onUnit(container, { value }) {
    this.postJSON(container, { unit: value });
  }

  onJSON(container, { units, status }) {
    const { headline, summary, lamps } = this.device;
    if (status.unit !== this.unit) this.layOut(units, status);
    const { unit, demand, state, fault } = status;
    show(headline, `${unit}    demand ${demand}    state ${state}    fault ${fault}`);
    show(summary, [status.summary, ...status.notes].join(" "));
    for (const [output, on] of Object.entries(status.outputs)) {
      const row = lamps.content(output);
      row.first.state = on ? (/^(led|alarm)/.test(output) ? 2 : 1) : 0;
      show(row.first, on ? "ON" : "off");
      show(row.last, status.reasons[output]);
    }
    // The console's input command moves the same pins.
    for (const [input, value] of Object.entries(status.inputs)) {
      const control = this.switches[input];
      if (control.behavior.data.value === value || Date.now() < this.settledAt) continue;
      control.behavior.data.value = value;
      control.delegate("onDataChanged");
    }
  }

  postJSON(container, json) {
    // A status that is already on its way mustn't move a switch back.
    this.settledAt = Date.now() + 1000;
    super.postJSON(container, json);
  }

  /** Shows the signals that this unit has. */
  layOut(units, { unit, inputs, sensors, outputs }) {
    const { controls, lamps } = this.device;
    this.unit = unit;
    this.switches = {};
    controls.empty();
    lamps.empty();
    const items = ["none", ...units].map((value) => ({ value, title: value }));
    controls.add(new PopupRow({ label: "unit", event: "onUnit", items, value: unit }));
    for (const [label, value] of Object.entries(inputs)) {
      const [off, on] = LEVEL_WORDS[label] ?? ["off", "on"];
      const row = new SwitchRow({ label, event: "onInput", off, on, value });
      this.switches[label] = row.content(1);
      controls.add(row);
    }
    for (const [label, reading] of Object.entries(sensors)) {
      const value = typeof reading === "number" ? reading : 0;
      controls.add(new SliderRow({ label, event: "onInput", value, ...SLIDERS[label] }));
    }
    for (const output of Object.keys(outputs)) lamps.add(new OutputRow(output));
  }
}

export default {
  applicationName: ".*",
  title: "Frostline",
  Workers: {},
  ControlsTemplate: ControlsColumn.template(() => ({ anchor: "controls" })),
  DeviceTemplates: {
    0: DeviceContainer.template((device) => ({
      Behavior: PanelBehavior,
      width: 680,
      height: 420,
      skin: board,
      clip: true,
      contents: [
        Label(device, { anchor: "headline", left: 16, right: 16, top: 12, style: heading }),
        Text(device, { anchor: "summary", left: 16, right: 16, top: 40, style: plain }),
        Column(device, { anchor: "lamps", left: 16, right: 16, top: 110 }),
        DeviceScreen(device, { left: 0, width: 0, top: 0, height: 0, rotation: 0 }),
      ],
    })),
  },
};
