import type { ComponentChildren } from "preact";
import { redirect, staffPath } from "../routes";
import { Button } from "../ui/Button";
import { Announcements, Notice } from "../ui/Notice";
import { Shell } from "../ui/Shell";
import { forgetKey, savedKey } from "./key";
import "./staff.css";

interface Props {
  narrow?: boolean;
  /** What is shown can no longer be kept fresh. */
  failing?: boolean;
  children: ComponentChildren;
}

function leave() {
  forgetKey();
  redirect(staffPath());
}

export function StaffShell({ narrow, failing, children }: Props) {
  const header = (
    <>
      <a class="wordmark" href={staffPath()}>
        Usher <span class="tag">Staff</span>
      </a>
      {savedKey() && (
        <Button kind="quiet" onClick={leave}>
          Forget the key
        </Button>
      )}
    </>
  );
  return (
    <Shell narrow={narrow} header={header}>
      <Announcements>
        {failing && (
          <Notice tone="warning" title="This page is out of date">
            <p>
              {savedKey()
                ? "We can’t get through just now, and will keep trying."
                : "The API key is no longer accepted. Reload to enter another."}
            </p>
          </Notice>
        )}
      </Announcements>
      {children}
    </Shell>
  );
}
