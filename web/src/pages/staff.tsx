import { nullOn } from "../api/client";
import { queryParameter } from "../routes";
import { listEvents } from "../staff/api";
import { loadEventDesk } from "../staff/EventDesk";
import { EventPicker } from "../staff/EventPicker";
import { KeyForm } from "../staff/KeyForm";
import { savedKey } from "../staff/key";
import { loadOrderDesk } from "../staff/OrderDesk";
import { loadSuspectDesk } from "../staff/SuspectDesk";
import { showPage } from "../ui/showPage";

/** The address says what is open, so reloading, the back button and links to an order all work. */
async function loadDesk() {
  const [event, order, suspects, after] = ["event", "order", "suspects", "after"].map(
    queryParameter,
  );
  if (!event) return <EventPicker events={await listEvents()} />;
  if (suspects) return loadSuspectDesk(event, suspects, after ?? undefined);
  return order ? loadOrderDesk(event, order) : loadEventDesk(event, after ?? undefined);
}

showPage(async () => {
  const desk = savedKey() ? await loadDesk().catch(nullOn("wrong_key")) : null;
  return desk ?? <KeyForm />;
});
