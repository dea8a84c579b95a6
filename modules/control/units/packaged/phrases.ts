import { freeze } from "../../../base/freeze";
import { BACKUP_PHRASES } from "../../heat/phrases";
import { defrostingPhrase, nextDefrostPhrase } from "../../defrost/phrases";
import { left, PHRASES, type Phrases, type Scene } from "../../phrases";
import type { Packaged } from "./sequence";

export const PACKAGED_PHRASES = freeze({
  ...BACKUP_PHRASES,
  "stepping-down": () => "its call has ended, and loads drop a second apart",
  "cooling-heaters": (scene) =>
    `cooling the heaters, ${left(scene, scene.sequence.heaterRunOn.leftMs())}`,
  equalising: (scene) =>
    `held while the pressures settle, ${left(scene, scene.sequence.defrost.equalising.leftMs())}`,
  "no-y2": () => "Y2 isn't live",
  "one-stage": () => "twoStage is off",
  "no-w3": () => "W3 isn't live",
  defrosting: (scene) => defrostingPhrase(scene, scene.sequence.defrost),
  "stopped-for-defrost": () => "stopped for defrost",
  "defrost-heat": () => "it warms the air in defrost",
  "no-defrost-heat": () => "defrostHeat is off",
  "drawing-air": () => "RAT is under roomLowLimit, so the room's air is being drawn to it",
  "with-compressor": () => "it runs with the compressor",
  "for-second-stage": () => "the compressor's second stage needs it",
  set: (scene, valve) => withNextDefrost(scene, PHRASES.set(scene, valve)),
  left: (scene, valve) => withNextDefrost(scene, PHRASES.left(scene, valve)),
  normal: (scene, signal) => nextDefrost(scene) ?? PHRASES.normal(scene, signal),
} satisfies Phrases<Packaged>);

function withNextDefrost(scene: Scene<Packaged>, reason: string): string {
  const defrost = nextDefrost(scene);
  return defrost ? `${reason}; ${defrost}` : reason;
}

function nextDefrost(scene: Scene<Packaged>): string | undefined {
  return nextDefrostPhrase(scene, scene.sequence.defrost);
}
