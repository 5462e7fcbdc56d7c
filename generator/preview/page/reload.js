// What a reload keeps: the controls, and where the reader was. Each tab has its own.

import { byId } from "./elements.js";
import { choices } from "./gallery.js";

const KEY = "pnp-preview";
history.scrollRestoration = "manual";

// Sets the controls as they were, and gives the rest.
export function recall() {
  let kept = null;
  try {
    kept = JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    // A browser may forbid storage. Then a reload starts afresh.
  }
  for (const [name, value] of Object.entries(kept?.choices ?? {})) {
    byId("controls").elements[name][name === "guides" ? "checked" : "value"] = value;
  }
  return kept;
}

export function rememberOnLeaving(whereabouts) {
  addEventListener("pagehide", () => {
    sessionStorage.setItem(KEY, JSON.stringify({ ...whereabouts(), choices: choices() }));
  });
}
