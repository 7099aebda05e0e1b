import { showTickets } from "../tickets/showTickets";

showTickets();
