// Follows the server's state, and joins the parts of the page.

import { closeUpPlace, followRename, openCloseUp, showCloseUp, startCloseUp } from "./close-up.js";
import { showDownload } from "./download.js";
import { byId } from "./elements.js";
import { choices, goTo, showGallery, shownTiles, tileById } from "./gallery.js";
import { kitOf, successor } from "./kit.js";
import { openPanel, showPanels } from "./panels.js";
import { keepingPlace, placeNow, returnTo } from "./place.js";
import { recall, rememberOnLeaving } from "./reload.js";
import { showActivity, showStatus } from "./status.js";

let kit = null;
let beforeReload = recall();
// By view: where the reader was among all pieces, to come back to after a search.
const places = {};
let listed = null;

function show() {
  showGallery(kit, openCloseUp);
  const { view, search, only } = choices();
  listed = search.trim() || only !== "all" ? null : view;
  showCloseUp();
}

function take(state) {
  const earlier = kit;
  kit = state.kit && kitOf(state);
  showStatus(state);
  showDownload(state);
  showPanels(state, kit, (id, finding) => goTo(id, finding, show));
  if (earlier && kit) followRename((id) => successor(id, earlier, kit));
  keepingPlace(show);
  if (kit && beforeReload) {
    returnTo(beforeReload.place);
    if (beforeReload.closeUp) openCloseUp(beforeReload.closeUp.id, beforeReload.closeUp);
    beforeReload = null;
  }
}

async function follow() {
  for (let known = ""; ; ) {
    const next = await fetch(`state?after=${known}`).then((reply) => reply.json()).catch(() => false);
    if (next) {
      known = next.version;
      if (next.isBusy) showActivity("Drawing your changes…", "busy");
      else take(next);
    } else if (next === false) {
      known = "";
      showActivity("Stopped. Run pnp watch again.", "stopped");
      await new Promise((done) => setTimeout(done, 1000));
    }
  }
}

byId("controls").addEventListener("submit", (event) => event.preventDefault());
byId("controls").addEventListener("input", ({ target }) => {
  if (target.name === "side" || target.name === "guides") return keepingPlace(show);
  if (listed) places[listed] = placeNow();
  show();
  returnTo(places[listed]);
});
for (const status of document.querySelectorAll(".status")) {
  status.addEventListener("click", () => {
    byId("close-up").close();
    openPanel();
  });
}
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--header", `${target.offsetHeight}px`);
}).observe(document.querySelector("header"));

startCloseUp({ tileById: (id) => tileById(kit, id), shownTiles });
rememberOnLeaving(() => beforeReload ?? { place: placeNow(), closeUp: closeUpPlace() });
show();
follow();
