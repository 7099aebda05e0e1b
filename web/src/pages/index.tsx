import { render } from "preact";
import "../ui/base.css";

const response = await fetch("/v1/events");
const { data }: { data: { slug: string; name: string }[] } = await response.json();

render(
  <main>
    <h1>Events</h1>
    {data.map(({ slug, name }) => (
      <p key={slug}>{name}</p>
    ))}
  </main>,
  document.body,
);
