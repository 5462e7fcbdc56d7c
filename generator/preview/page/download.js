// The download button. The server holds the PDF back until it has drawn every save so far.

import { byId, element } from "./elements.js";

const button = byId("download");
let offer = { words: "Download PDF", address: "kit.pdf" };
let isWaiting = false;

export function showDownload({ kit, findings, broken, isOld, hasOldPdf }) {
  const hasErrors = findings.some((finding) => finding.severity === "error");
  offer = isOld
    ? { words: "Download last good PDF", address: "last-good.pdf" }
    : { words: hasErrors ? "Download PDF, with errors" : "Download PDF", address: "kit.pdf" };
  button.hidden = !kit || (isOld && !hasOldPdf);
  if (!broken.length) tell("");
  showButton();
}

function showButton() {
  button.textContent = isWaiting ? "Making the PDF…" : offer.words;
  button.ariaBusy = isWaiting;
}

function tell(words) {
  byId("notice").textContent = words;
  byId("notice").hidden = !words;
}

async function download(address) {
  const reply = await fetch(address);
  if (!reply.ok) return tell(`Nothing was downloaded. ${await reply.text()}`);
  const link = element("a");
  link.download = reply.headers.get("Content-Disposition").match(/"(.*)"/)[1];
  link.href = URL.createObjectURL(await reply.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

button.addEventListener("click", async () => {
  if (isWaiting) return;
  isWaiting = true;
  tell("");
  showButton();
  await download(offer.address).catch(() => tell("Nothing was downloaded. Is pnp watch still running?"));
  isWaiting = false;
  showButton();
});
