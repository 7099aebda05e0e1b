export const eventPath = (slug: string) => `/events/${slug}`;
export const waitPath = (slug: string) => `/events/${slug}/wait`;
export const choosePath = (slug: string) => `/events/${slug}/choose`;
export const checkoutPath = (slug: string, hold: string) => `/events/${slug}/checkout?hold=${hold}`;
export const ticketsPath = (slug: string) => `/events/${slug}/tickets`;
export const orderPath = (slug: string, id: string) => `/events/${slug}/order?id=${id}`;
export const calendarPath = (slug: string) => `/v1/events/${slug}/calendar.ics`;

export const staffPath = (view?: { event: string; order?: string; after?: string }) =>
  view ? `/staff?${new URLSearchParams(view)}` : "/staff";

/** Signing in leads back to the present page. */
export const signInPath = () =>
  `/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`;

/** Empty for a page that belongs to no event. */
export const slugIn = (path: string) => /^\/events\/([^/?]+)/.exec(path)?.[1] ?? "";

export const currentSlug = () => slugIn(location.pathname);

export const queryParameter = (name: string) => new URLSearchParams(location.search).get(name);

// Neither settles, so whatever awaits it (a busy button, a poll) stays put until the page is gone.

export const visit = (path: string) => new Promise<never>(() => location.assign(path));

/** Leaves no step in the history, so the back button is not sent forward again. */
export const redirect = (path: string) => new Promise<never>(() => location.replace(path));
