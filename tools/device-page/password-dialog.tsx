import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { LONGEST_PASSWORD_BYTES } from "../../modules/web/limits";
import { Refusal } from "../views/parts";

export interface PasswordQuestion {
  readonly refusal: string;
  answer(password: string | undefined): void;
}

export function PasswordDialog({ refusal, answer }: PasswordQuestion): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  function submit(event: Event): void {
    event.preventDefault();
    answer(field.current?.value);
  }
  return (
    <dialog ref={dialog} aria-label="The board's password" onClose={() => answer(undefined)}>
      <form class="card" onSubmit={submit}>
        <label for="password">Password</label>
        <p class="muted">Any change needs the password that was set on the board's console.</p>
        <input
          ref={field}
          id="password"
          type="password"
          autocomplete="current-password"
          maxLength={LONGEST_PASSWORD_BYTES}
          required
        />
        <Refusal text={refusal} />
        <div class="row">
          <button type="button" onClick={() => answer(undefined)}>
            Cancel
          </button>
          <button class="primary">Continue</button>
        </div>
      </form>
    </dialog>
  );
}
