import type { ComponentChildren } from "preact";
import type { DrawRecord } from "../api/draws";
import { formatCount, plural } from "../format/numbers";
import { signInPath } from "../routes";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Failure } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import "../ui/progress.css";
import "./draw.css";
import type { Findings, Neighbourhood, Visitor } from "./readFindings";
import { useWholeCheck, type WholeFindings } from "./useWholeCheck";

interface Verdict {
  /** Null when there is nothing to judge. */
  passed: boolean | null;
  title: string;
  text: ComponentChildren;
}

const verdict = (passed: Verdict["passed"], title: string, text: Verdict["text"]) => ({
  passed,
  title,
  text,
});

function onSecret(committed: boolean, asWitnessed: boolean | null) {
  if (!committed) {
    return verdict(
      false,
      "The secret doesn’t match",
      "Its hash is not the commitment that was published.",
    );
  }
  if (asWitnessed === false) {
    return verdict(
      false,
      "The record has changed",
      "The commitment or the list’s hash is not what this browser saw before the draw.",
    );
  }
  const source = asWitnessed ? "this browser saw before the draw" : "is published";
  return verdict(true, "The secret matches the commitment", `Its hash is the one that ${source}.`);
}

function onPlace(
  visitor: Visitor | null,
  around: Neighbourhood | null,
  whole: WholeFindings | null,
) {
  if (!visitor) {
    return verdict(
      null,
      "Your own place",
      <>
        <a href={signInPath()}>Sign in</a> to check it.
      </>,
    );
  }
  const { entrant, number } = visitor;
  if (!around) {
    if (number)
      return verdict(
        null,
        "You joined after the draw",
        `Your number, ${formatCount(number)}, comes after all who were drawn.`,
      );
    return whole
      ? verdict(null, "You weren’t in this draw", "This account is not in the list.")
      : verdict(null, "Your own place", "Check the whole list to look for it.");
  }
  const index = around.drawn.findIndex((drawn) => drawn.entrant === entrant);
  const listedAt = around.from + index;
  // A second turn in a line has a new number, which is behind the whole draw.
  const told = number !== null && number <= (whole?.count ?? number) ? number : listedAt;
  if (index < 0 || listedAt !== told) {
    return verdict(
      false,
      "The list doesn’t have you at your number",
      `You were given number ${formatCount(told)}. Please show this to the organiser.`,
    );
  }
  return around.inOrder
    ? verdict(
        true,
        `You were drawn number ${formatCount(listedAt)}`,
        "Your lot is in order with your neighbours’, lowest first.",
      )
    : verdict(false, "Your neighbours are out of order", "Their lots should rise, and they don’t.");
}

function onList(whole: WholeFindings | null, entrants: number | null) {
  if (!whole) {
    const size = entrants === null ? "" : ` of ${plural(entrants, "entrant")}`;
    return verdict(null, "The whole list", `Checking it means downloading the list${size}.`);
  }
  if (whole.fault) return verdict(false, "The whole list doesn’t check out", whole.fault);
  return verdict(
    true,
    "The whole list is in order",
    `That’s ${plural(whole.count, "entrant")}, each in it once.`,
  );
}

function Check({ passed, title, text, children }: Verdict & { children?: ComponentChildren }) {
  const [tone, icon] =
    passed === null
      ? ["", "minus" as const]
      : passed
        ? ["good", "check" as const]
        : ["bad", "close" as const];
  return (
    <li class={`check ${tone}`}>
      <span class="mark">
        <Icon name={icon} />
      </span>
      <div class="stack tight">
        <p aria-live="polite">
          <strong>{title}</strong> <span class="note">{text}</span>
        </p>
        {children}
      </div>
    </li>
  );
}

function Neighbours({ around, entrant }: { around: Neighbourhood; entrant?: string }) {
  return (
    <table class="lots" aria-label="You and your neighbours">
      <thead>
        <tr>
          <th scope="col">Number</th>
          <th scope="col">Lot</th>
        </tr>
      </thead>
      <tbody>
        {around.drawn.map((drawn, index) => (
          <tr key={drawn.entrant} aria-current={drawn.entrant === entrant}>
            <td>
              {formatCount(around.from + index)} {drawn.entrant === entrant && "(you)"}
            </td>
            <td>
              <code>{drawn.lot}</code>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  record: DrawRecord;
  findings: Findings;
  checked: NonNullable<Findings["checked"]>;
}

/** What the browser found when it redid the draw. */
export function Checks({ record, findings: { visitor, asWitnessed }, checked }: Props) {
  const { check, share, found } = useWholeCheck(record, checked.draw, visitor);
  const around = checked.neighbourhood ?? found?.neighbourhood ?? null;
  const secret = onSecret(checked.committed, asWitnessed);
  const place = onPlace(visitor, around, found);
  const list = onList(found, checked.draw.entrants);
  const failed = [secret, place, list].some(({ passed }) => passed === false);
  const passing = found ? "The draw checks out" : "So far, the draw checks out";
  return (
    <Panel
      icon={failed ? "alert" : "shield"}
      title={failed ? "The draw doesn’t check out" : passing}
      lead="Your browser has just redone the sums. The secret gives each entrant a lot, and the lowest lot goes first."
    >
      <ul class="rows">
        <Check {...secret} />
        <Check {...place}>
          {around && <Neighbours around={around} entrant={visitor?.entrant} />}
        </Check>
        <Check {...list}>
          <Failure error={check.error} />
          {check.busy && <progress aria-label="Lots worked out" value={share} />}
          {!found && (
            <Button kind="secondary" busy={check.busy} onClick={check.run}>
              Check the whole list
            </Button>
          )}
        </Check>
      </ul>
    </Panel>
  );
}
