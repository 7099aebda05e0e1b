import createClient from "openapi-fetch";
import type { paths } from "../../generated/api";
import { bodyOf, everyPage, isRefusal, Refusal, send } from "../api/client";
import { byId, inEvent } from "../api/sale";
import type { SuspectReason } from "../api/types";
import { forgetKey, savedKey } from "./key";

const PER_PAGE = 25;

const api = createClient<paths>({
  credentials: "omit",
  async fetch(request) {
    request.headers.set("Authorization", `Bearer ${savedKey()}`);
    try {
      return await send(request);
    } catch (error) {
      if (!isRefusal(error, "unauthenticated")) throw error;
      forgetKey();
      // Under its own code, since `unauthenticated` leads to the buyers' sign-in.
      throw new Refusal(
        { code: "wrong_key", detail: "The server doesn’t accept this API key." },
        0,
      );
    }
  },
});

export const checkKey = () => api.GET("/v1/admin/events", { params: { query: { limit: 1 } } });

export const listEvents = () =>
  everyPage((query) => api.GET("/v1/admin/events", { params: { query } }));

export const getEvent = (slug: string) => bodyOf(api.GET("/v1/admin/events/{slug}", inEvent(slug)));

export const listOrders = (slug: string, query: { trouble?: boolean; after?: string }) =>
  bodyOf(
    api.GET("/v1/admin/events/{slug}/orders", {
      params: { path: { slug }, query: { ...query, limit: PER_PAGE } },
    }),
  );

export const getOrder = (slug: string, id: string) =>
  bodyOf(api.GET("/v1/admin/events/{slug}/orders/{id}", byId(slug, id)));

export const cancelOrder = (
  slug: string,
  id: string,
  body: { tickets?: string[]; refund?: boolean },
) => api.POST("/v1/admin/events/{slug}/orders/{id}/cancel", { ...byId(slug, id), body });

export const refundOrder = (slug: string, id: string, amount: number, key: string) =>
  api.POST("/v1/admin/events/{slug}/orders/{id}/refunds", {
    params: { path: { slug, id }, header: { "Idempotency-Key": key } },
    body: { amount },
  });

export const retryOrder = (slug: string, id: string) =>
  api.POST("/v1/admin/events/{slug}/orders/{id}/retry", byId(slug, id));

export const cancelEvent = (slug: string, body: { dry_run: boolean }) =>
  bodyOf(api.POST("/v1/admin/events/{slug}/cancel", { ...inEvent(slug), body }));

export const getCancellation = (slug: string) =>
  bodyOf(api.GET("/v1/admin/events/{slug}/cancellation", inEvent(slug)));

export const listSuspects = (slug: string, reason: SuspectReason, after?: string) =>
  bodyOf(
    api.GET("/v1/admin/events/{slug}/suspects", {
      params: { path: { slug }, query: { reason, after, limit: PER_PAGE } },
    }),
  );

export const cancelEntrant = (slug: string, entrant: string) =>
  bodyOf(api.POST("/v1/admin/events/{slug}/entrants/{id}/cancel", byId(slug, entrant)));

export const listBlocks = () =>
  everyPage((query) =>
    api.GET("/v1/admin/blocks", { params: { query: { ...query, limit: 1000 } } }),
  );

export const block = (id: string, note: string) =>
  api.PUT("/v1/admin/blocks/{id}", { params: { path: { id } }, body: { note } });

export const unblock = (id: string) =>
  api.DELETE("/v1/admin/blocks/{id}", { params: { path: { id } } });
