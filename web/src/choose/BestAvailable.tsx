import { useState } from "preact/hooks";
import type { HoldRequest } from "../api/types";
import type { Offer } from "../event/offers";
import { OfferLine } from "../event/PriceList";
import { formatCount, formatMoney, plural } from "../format/numbers";
import { formatSection } from "../format/seats";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Option } from "../ui/Option";
import { HoldRefusal } from "./HoldRefusal";
import { Quantity } from "./Quantity";
import type { Room } from "./readRoom";
import type { Holding } from "./useHold";

function requestFor({ kind, name }: Offer, quantity: number, section: string): HoldRequest {
  if (kind === "pool") return { pool: name, quantity };
  return { best: { category: name, quantity, section: section || undefined } };
}

interface Props {
  room: Room;
  offers: Offer[];
  most: number;
  holding: Holding;
}

/** The buyer names a price and a number, and the server finds the tickets. */
export function BestAvailable({ room: { event, status }, offers, most, holding }: Props) {
  // Chosen once: a selection that followed the counts would change under the buyer's thumb.
  const [offerKey, setOfferKey] = useState(offers.find(({ available }) => available > 0)?.key);
  const [section, setSection] = useState("");
  const [wanted, setWanted] = useState(2);

  const offer = offers.find(({ key }) => key === offerKey) ?? offers[0];
  if (!offer) return <p>The organiser hasn’t put any tickets on sale yet.</p>;
  const quantity = Math.min(wanted, most);
  const sections = status.sections.filter(
    ({ category }) => offer.kind === "category" && category === offer.name,
  );

  return (
    <Form onSubmit={() => holding.run(requestFor(offer, quantity, section))}>
      <fieldset class="stack tight">
        <legend>
          Ticket type
          {offer.kind === "category" && (
            <span class="note">Side by side, and shown before you pay.</span>
          )}
        </legend>
        {offers.map((each) => (
          <Option
            key={each.key}
            group="offer"
            chosen={each === offer}
            gone={each.available === 0}
            onChoose={() => {
              setOfferKey(each.key);
              setSection("");
            }}
          >
            <OfferLine event={event} status={status} offer={each} />
          </Option>
        ))}
      </fieldset>
      {sections.length > 1 && (
        <label class="field">
          Section
          <select value={section} onChange={({ currentTarget }) => setSection(currentTarget.value)}>
            <option value="">Wherever is best</option>
            {sections.map(({ section, available }) => (
              <option key={section} value={section}>
                {`${formatSection(section)} (${formatCount(available)} left)`}
              </option>
            ))}
          </select>
        </label>
      )}
      <Quantity value={quantity} most={most} onChange={setWanted} />
      <HoldRefusal event={event} holding={holding} />
      <Button busy={holding.busy}>
        Hold {plural(quantity, "ticket")} · {formatMoney(offer.amount * quantity, event)}
      </Button>
    </Form>
  );
}
