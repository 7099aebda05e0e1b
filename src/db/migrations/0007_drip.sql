-- Drip sales.
select;
