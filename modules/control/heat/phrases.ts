import { freeze } from "../../base/freeze";
import { left, type Phrase, PHRASES, type Scene, waiting } from "../phrases";
import type { Sequence } from "../sequence";
import { type AirHeatSource, type BackupReason, UNMET_MS } from "./air-heat-source";
import type { BackupConfig } from "./config";
import { HYSTERESIS_F } from "./outdoors";

type WithBackup = Sequence<BackupConfig> & { readonly heatSource: AirHeatSource };

export const BACKUP_PHRASES = freeze({
  called: (scene, signal) =>
    scene.sequence.heatSource.takesFurnaceCall
      ? "the furnace may not fire or hasn't lit, so the compressor takes its call"
      : PHRASES.called(scene, signal),
  "too-cold": tooCold,
  "for-cold": (scene) => `it is too cold outdoors for the compressor, ${coldLimit(scene)}`,
  "for-peak": () => "it is preferred, while electricity is expensive",
  "for-furnace": (scene) =>
    scene.sequence.heatSource.forCold ? tooCold(scene) : "it can't run with the furnace",
  "after-furnace": (scene) =>
    waiting(scene, "letting the furnace cool", scene.sequence.afterFurnaceMs()),
  "compressors-turn": () => "the furnace may not have lit, so the compressor has a turn",
  "handing-over": () => "the compressor stops first",
  "too-mild"(scene) {
    const { heatSource, context } = scene.sequence;
    const endsF = (context.config.auxLockoutAboveF ?? 0) - HYSTERESIS_F;
    const release = left(scene, heatSource.unmet.leftMs(UNMET_MS));
    return `it is too mild outdoors, until ${endsF}F or an hour of this call, ${release}`;
  },
} satisfies Record<BackupReason | "called", Phrase<WithBackup>>);

function tooCold(scene: Scene<WithBackup>): string {
  return `it is too cold outdoors, ${coldLimit(scene)}`;
}

function coldLimit({ sequence }: Scene<WithBackup>): string {
  return `until ${(sequence.context.config.compressorLockoutBelowF ?? 0) + HYSTERESIS_F}F`;
}
