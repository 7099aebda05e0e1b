/** Where to go after signing in: `next` if it is on this site, since anyone can craft the link. */
export function destination(next: string | null, origin: string) {
  try {
    const url = new URL(next ?? "/", origin);
    return url.origin === origin ? url.href : "/";
  } catch {
    return "/";
  }
}
