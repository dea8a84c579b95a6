import { withConstantsWritten } from "./constants";
import { withFieldsInConstructors } from "./fields";
import { withArrows } from "./functions";
import { withNumberedMethods } from "./methods";
import { withBorrowedNames } from "./names";

/** A bundle that does the same, and takes less of the chip's flash and time. */
export function shrink(bundled: string): string {
  // esbuild makes a var of each top-level const and class, and XS would give every one a place in
  // RAM. The firmware has no other kind: check:boards refuses a top-level variable.
  const code = bundled.replace(/^var /gm, "const ");
  const plain = withFieldsInConstructors(withConstantsWritten(withArrows(code)));
  return withBorrowedNames(withNumberedMethods(plain));
}
