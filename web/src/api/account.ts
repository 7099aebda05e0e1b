import { api, bodyOf, everyPage } from "./client";

export const requestCode = (email: string) => bodyOf(api.POST("/v1/sign-in", { body: { email } }));

export const signIn = (email: string, code: string, fingerprint?: string) =>
  api.POST("/v1/tokens", { body: { email, code, fingerprint } });

export const signOut = () => api.DELETE("/v1/tokens");

export const getBuyer = () => bodyOf(api.GET("/v1/me"));

export const listAllTickets = () =>
  everyPage((query) => api.GET("/v1/tickets", { params: { query } }));
