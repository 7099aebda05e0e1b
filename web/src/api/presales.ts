import { api, bodyOf, everyPage } from "./client";

const inPresale = (slug: string) => ({ params: { path: { slug } } });

export const listPresales = (event: string) =>
  everyPage((query) => api.GET("/v1/presales", { params: { query: { ...query, event } } }));

export const getPresale = (slug: string) => bodyOf(api.GET("/v1/presales/{slug}", inPresale(slug)));

export const getRegistration = (slug: string) =>
  bodyOf(api.GET("/v1/presales/{slug}/registration", inPresale(slug)));

export const register = (
  slug: string,
  body: { events: string[]; altcha?: string; payment_method?: string },
) => api.PUT("/v1/presales/{slug}/registration", { ...inPresale(slug), body });

export const withdraw = (slug: string) =>
  api.DELETE("/v1/presales/{slug}/registration", inPresale(slug));
