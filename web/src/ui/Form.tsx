import type { ComponentChildren } from "preact";

export function Form(props: { onSubmit: () => void; children: ComponentChildren }) {
  return (
    <form
      class="stack loose"
      onSubmit={(submission) => {
        submission.preventDefault();
        props.onSubmit();
      }}
    >
      {props.children}
    </form>
  );
}
