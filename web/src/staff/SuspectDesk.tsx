import type { Block, SaleEvent, SuspectReason, Suspects } from "../api/types";
import { type Source, usePoll } from "../api/usePoll";
import { plural } from "../format/numbers";
import { staffPath } from "../routes";
import { Section } from "../ui/Section";
import { Title } from "../ui/Title";
import { getEvent, listBlocks, listSuspects } from "./api";
import { Blocks } from "./Blocks";
import { StaffShell } from "./StaffShell";
import { SuspectAccount } from "./SuspectAccount";

const REASONS = {
  shared_device: {
    label: "Same device",
    heading: (count: number) => `${plural(count, "account")} on one device`,
    caution: "These signed in from one browser. So does a family, or a library’s computer.",
  },
  shared_card: {
    label: "Same card",
    heading: (count: number) => `${plural(count, "account")} with one card`,
    caution: "These paid with one card. So may a parent, for their children.",
  },
  repeated_holds: {
    label: "Repeated holds",
    heading: (count: number) => `${plural(count, "hold")} without buying`,
    caution: "These held tickets again and again. So may someone hunting for better seats.",
  },
  shared_fingerprint: {
    label: "Similar browser",
    heading: (count: number) => `${plural(count, "account")} with similar browsers`,
    caution: "The weakest signal: phones of one model look alike. Never act on it alone.",
  },
};

const EVERY_REASON = Object.keys(REASONS) as SuspectReason[];

interface Lists {
  groups: { data: Suspects[]; next: string | null };
  blocks: Block[];
}

interface Props {
  event: SaleEvent;
  reason: SuspectReason;
  source: Source<Lists>;
  first: Lists;
}

function SuspectDesk({ event: { slug, name, timezone }, reason, source, first }: Props) {
  const { latest, failing, refresh } = usePoll(source, first);
  const { groups, blocks } = latest;
  const { label, heading, caution } = REASONS[reason];
  return (
    <StaffShell failing={failing}>
      <div class="stack tight">
        <p>
          <a href={staffPath({ event: slug })} dir="auto">
            {name}
          </a>
        </p>
        <Title>Suspects</Title>
      </div>
      <div class="columns">
        <div class="stack">
          <nav class="actions reasons" aria-label="Reasons">
            {EVERY_REASON.map((each) => (
              <a
                key={each}
                class="button secondary"
                href={staffPath({ event: slug, suspects: each })}
                aria-current={each === reason ? "page" : undefined}
              >
                {REASONS[each].label}
              </a>
            ))}
          </nav>
          <p class="muted">{groups.data.length > 0 ? caution : "Nobody is on this list."}</p>
          {groups.data.map(({ id, count, accounts }) => (
            <Section key={id} title={heading(count)}>
              <ul class="rows">
                {accounts.map((account) => (
                  <SuspectAccount
                    key={account.id}
                    slug={slug}
                    account={account}
                    note={`${label}, in ${slug}`}
                    refresh={refresh}
                  />
                ))}
              </ul>
              {reason !== "repeated_holds" && accounts.length < count && (
                <p class="note">Only the first {accounts.length} are shown.</p>
              )}
            </Section>
          ))}
          {groups.next && (
            <a
              class="button secondary"
              href={staffPath({ event: slug, suspects: reason, after: groups.next })}
            >
              More suspects
            </a>
          )}
        </div>
        <Blocks blocks={blocks} timezone={timezone} refresh={refresh} />
      </div>
    </StaffShell>
  );
}

/** One of an event's lists of suspects from the cursor `after`, and every block. */
export async function loadSuspectDesk(slug: string, wanted: string, after?: string) {
  const reason = EVERY_REASON.find((each) => each === wanted) ?? "shared_device";
  const source: Source<Lists> = {
    async read() {
      const [groups, blocks] = await Promise.all([listSuspects(slug, reason, after), listBlocks()]);
      return { groups, blocks };
    },
    // Each reading goes through the whole sale.
    secondsUntilNext: () => 120,
  };
  const [event, first] = await Promise.all([getEvent(slug), source.read()]);
  return <SuspectDesk event={event} reason={reason} source={source} first={first} />;
}
