-- Presales and unlock codes.
select;
