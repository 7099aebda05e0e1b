import type { components } from "../../generated/api";

type Schemas = components["schemas"];

export type Buyer = Schemas["Buyer"];
export type Cancellation = Schemas["Cancellation"];
export type Hold = Schemas["Hold"];
export type HoldRequest = Schemas["HoldRequest"];
export type Item = Schemas["Item"];
export type Order = Schemas["Order"];
export type Position = Schemas["Position"];
export type PriceType = Schemas["Price"]["price_type"];
export type Problem = Schemas["Problem"];
export type Refund = Schemas["Refund"];
export type SaleEvent = Schemas["Event"];
export type Seat = Schemas["Seat"];
export type SeatOrPool = Schemas["SeatOrPool"];
export type StaffOrder = Schemas["StaffOrder"];
export type Status = Schemas["Status"];
export type Ticket = Schemas["Ticket"];
