import type { components } from "../../generated/api";

type Schemas = components["schemas"];

export type Buyer = Schemas["Buyer"];
export type Hold = Schemas["Hold"];
export type HoldRequest = Schemas["HoldRequest"];
export type Order = Schemas["Order"];
export type Position = Schemas["Position"];
export type Problem = Schemas["Problem"];
export type SaleEvent = Schemas["Event"];
export type Seat = Schemas["Seat"];
export type SeatOrPool = Schemas["SeatOrPool"];
export type Status = Schemas["Status"];
export type Ticket = Schemas["Ticket"];
