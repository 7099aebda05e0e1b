import "./facts.css";

/** Names and their values. A fact with no value is left out. */
export function Facts({ facts }: { facts: Record<string, string | null | false> }) {
  return (
    <dl class="facts">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <bdi>{value}</bdi>
            </dd>
          </div>
        ))}
    </dl>
  );
}
