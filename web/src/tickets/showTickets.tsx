import { useEffect } from "preact/hooks";
import { signOut } from "../api/account";
import { usePoll } from "../api/usePoll";
import { currentSlug, queryParameter, redirect, signInPath } from "../routes";
import { Button } from "../ui/Button";
import { Announcements, Failure, Notice } from "../ui/Notice";
import { Shell } from "../ui/Shell";
import { showPage } from "../ui/showPage";
import { Title } from "../ui/Title";
import { useAction } from "../ui/useAction";
import { TicketGroup } from "./TicketGroup";
import { useOfflineReady } from "./useOfflineReady";
import { forgetWallet, inDoorOrder, readWallet, savedWallet, type Wallet } from "./wallet";

const slug = currentSlug();
const newOrder = queryParameter("order");

const eventsIn = ({ events }: Wallet) => events.filter(({ event }) => !slug || event.slug === slug);

const hasNewOrder = ({ events }: Wallet) =>
  events.some(({ tickets }) => tickets.some(({ order }) => order === newOrder));

function Account({ email }: { email: string }) {
  const leave = useAction(async () => {
    await signOut();
    forgetWallet();
    await redirect("/");
  });
  return (
    <>
      <div class="spread">
        <p class="note">Tickets of {email}</p>
        <Button kind="quiet" busy={leave.busy} onClick={leave.run}>
          Sign&nbsp;out
        </Button>
      </div>
      <Failure error={leave.error} />
    </>
  );
}

function TicketsPage({ first, stale }: { first: Wallet; stale: boolean }) {
  const source = { read: readWallet, secondsUntilNext: () => 600 };
  const { latest: wallet, failing, refresh } = usePoll(source, first);
  const keptOffline = useOfflineReady() && savedWallet() !== null;
  useEffect(() => {
    if (stale) refresh();
  }, [stale, refresh]);

  const events = inDoorOrder(eventsIn(wallet), Date.now());
  return (
    <Shell color={slug && events[0]?.event.color}>
      <div class="stack tight">
        <Title large>{hasNewOrder(wallet) ? "You’re going!" : "My tickets"}</Title>
        <p class="muted">
          {events.length > 0 ? "Show each code at the door." : "No tickets here yet."}
          {events.length > 0 && keptOffline && " They’re saved on this device, and work offline."}
        </p>
      </div>
      <Announcements>
        {failing && (
          <Notice title="No connection">
            <p>These are the tickets saved on this device.</p>
          </Notice>
        )}
        {wallet.signedOut && !failing && (
          <Notice title="These are the tickets saved on this device">
            <p>
              <a href={signInPath()}>Sign in again</a> to check for changes, or to download them.
            </p>
          </Notice>
        )}
      </Announcements>
      {events.map((each) => (
        <TicketGroup key={each.event.slug} {...each} />
      ))}
      {events.length === 0 && (
        <p>
          <a class="button" href="/">
            Find an event
          </a>
        </p>
      )}
      <Account email={wallet.email} />
    </Shell>
  );
}

/** One event's tickets, or all of them. Saved ones show at once, without waiting on a weak signal. */
export function showTickets() {
  showPage(async () => {
    const saved = savedWallet();
    const stale = saved !== null && (newOrder ? hasNewOrder(saved) : eventsIn(saved).length > 0);
    return <TicketsPage first={stale ? saved : await readWallet()} stale={stale} />;
  });
}
