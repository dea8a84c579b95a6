import type { Heap } from "../messages";

// Each is in native.c.

export function listen(onText: (text: string) => void): void {
  native("simulator_listen").call(undefined, onText);
}

export function send(text: string): void {
  native("simulator_send").call(undefined, text);
}

export function environment(name: string): string | undefined {
  return native("simulator_environment").call(undefined, name);
}

export function random(): number {
  return native("simulator_random").call(undefined);
}

export function measureHeap(): Heap {
  return native("simulator_heap").call(undefined);
}
