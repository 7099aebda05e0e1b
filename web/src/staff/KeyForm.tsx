import { useState } from "preact/hooks";
import { redirect } from "../routes";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Failure } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { useAction } from "../ui/useAction";
import { checkKey } from "./api";
import { saveKey } from "./key";
import { StaffShell } from "./StaffShell";

export function KeyForm() {
  const [key, setKey] = useState("");
  const enter = useAction(async () => {
    saveKey(key.trim());
    await checkKey();
    await redirect(location.pathname + location.search);
  });
  return (
    <StaffShell narrow>
      <Panel icon="lock" title="Orders and refunds" lead="The key is kept until this tab closes.">
        <Form onSubmit={enter.run}>
          <label class="field">
            API key
            <input
              type="password"
              autocomplete="current-password"
              required
              pattern="[ -~]+"
              title="Letters, digits and plain punctuation"
              value={key}
              onInput={({ currentTarget }) => setKey(currentTarget.value)}
            />
          </label>
          <Failure error={enter.error} />
          <Button busy={enter.busy}>Continue</Button>
        </Form>
      </Panel>
    </StaffShell>
  );
}
