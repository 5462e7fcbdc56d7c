// What is always in view: the count of errors, and whether the preview is up to date.

import { counted, element, findingNote } from "./elements.js";

const MOST_FINDINGS = 200;
const statuses = document.querySelectorAll(".status");

export function showActivity(words, activity) {
  for (const status of statuses) {
    status.lastElementChild.textContent = words;
    status.dataset.activity = activity;
  }
}

export function showStatus(state) {
  const count = (severity) => state.findings.filter((each) => each.severity === severity).length;
  const [errors, warnings] = [count("error"), count("warning")];
  const tally = [errors ? counted(errors, "error") : "No errors", warnings && counted(warnings, "warning")];
  for (const status of statuses) {
    status.firstElementChild.textContent = tally.filter(Boolean).join(", ");
    status.className = `status ${errors ? "error" : warnings ? "warning" : "good"}`;
  }
  showActivity(state.broken.length ? `Broken since ${state.time}` : `Up to date at ${state.time}`, "idle");
  document.title = `${errors ? `(${errors}) ` : ""}${state.kit ? `${state.kit.title} · preview` : "Preview"}`;
  showBroken(state);
}

function showBroken({ broken, isOld, kit }) {
  const what = isOld ? "This is the last preview that worked." : kit ? "Parts are missing." : "";
  for (const box of document.querySelectorAll(".broken")) {
    box.hidden = !broken.length;
    box.replaceChildren(
      element("h2", "", "Something needs mending"),
      element("p", "quiet", `${what} Correct the file and save it again.`),
      ...broken.slice(0, MOST_FINDINGS).map(findingNote),
    );
  }
}
