import { fileURLToPath } from "node:url";

/** The project's folder, wherever it is installed. */
export const ROOT = fileURLToPath(new URL("..", import.meta.url));
