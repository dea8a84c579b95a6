// Sifts each group that it is sent.
import { parentPort, workerData } from "node:worker_threads";
import { sift } from "./sift.js";

parentPort.on("message", (group) => parentPort.postMessage(sift(workerData, group)));
