/** Freezes a table and all it holds, so that the XS linker can leave it in flash. */
export function freeze<const T>(table: T): T {
  if (typeof table === "object" && table !== null) {
    Object.values(table).forEach(freeze);
    Object.freeze(table);
  }
  return table;
}
