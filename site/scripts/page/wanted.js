// work.html brings an item back by opening its page with ?work=ID.
import { bringBack } from "./afresh.js";
import { act } from "./events.js";
import { store } from "./store.js";

export function bringBackWanted() {
  const address = new URL(location);
  const id = address.searchParams.get("work");
  if (!id) return;
  address.searchParams.delete("work"); // or a reload would do it again
  history.replaceState(null, "", address);
  if (bringBack(id)) return;
  act("my_work.bring_back", id);
  const figure = CSS.escape(JSON.parse(store.get(`work/card/${id}`) ?? "{}").figure);
  const part = document.querySelector(`figure [data-part^="${figure}."], .cell [data-part^="${figure}."]`);
  part?.closest("details")?.setAttribute("open", "");
  part?.closest("figure, .cell").scrollIntoView({ block: "center" });
}
