-- name: orders_by_id
select id, buyer_id, entrant_id, hold_id, created_at, total, charged, refunded, status, idempotency_key,
  payment_method, payment_id, deadline, due_at, failure_code, alternatives
from orders where id = any ($1)

-- name: orders_by_key
select found.* from unnest($2, $3) as wanted (buyer_id, key),
lateral (
  select id, buyer_id, entrant_id, hold_id, created_at, total, charged, refunded, status, idempotency_key,
    payment_method, payment_id, deadline, due_at, failure_code, alternatives
  from orders where buyer_id = wanted.buyer_id and event_id = $1 and idempotency_key = wanted.key offset 0
) as found

-- name: orders_of_buyer
-- Ids rise with time. `offset 0` keeps the planner from walking every order in that order.
select * from (
  select id, buyer_id, entrant_id, hold_id, created_at, total, charged, refunded, status, idempotency_key,
    payment_method, payment_id, deadline, due_at, failure_code, alternatives
  from orders where buyer_id = $2 and event_id = $1 offset 0
) as own
where ($3 is null or id = $3) and ($4 is null or id < $4)
order by id desc limit $5

-- name: save_orders
insert into orders (event_id, id, buyer_id, entrant_id, hold_id, created_at, total, charged, refunded, status,
  idempotency_key, payment_method, payment_id, deadline, due_at, failure_code, alternatives)
select $1, id, buyer_id, entrant_id, hold_id, created_at, total, charged, refunded, status,
  idempotency_key, payment_method, payment_id, deadline, due_at, failure_code, alternatives::integer[]
from unnest($2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
  as changed (id, buyer_id, entrant_id, hold_id, created_at, total, charged, refunded, status,
    idempotency_key, payment_method, payment_id, deadline, due_at, failure_code, alternatives)
on conflict (id) do update
set charged = excluded.charged, refunded = excluded.refunded, status = excluded.status,
  payment_id = excluded.payment_id, deadline = excluded.deadline, due_at = excluded.due_at,
  failure_code = excluded.failure_code, alternatives = excluded.alternatives

-- name: due_orders
select event_id, id, entrant_id, hold_id from orders
where due_at <= now() and event_id <> all ($1) order by due_at limit 500

-- name: insert_tickets
insert into tickets (event_id, id, buyer_id, order_id, item, amount, seat, pool)
select $1, * from unnest($2, $3, $4, $5, $6, $7, $8)

-- name: tickets_of_buyer
with own as materialized (
  select id, event_id, buyer_id, order_id, item, amount, issue, status, seat, pool
  from tickets where buyer_id = $1
)
select * from own
where ($2 is null or event_id = $2) and ($3 is null or id = $3)
  and case when $4 is null then status = 'valid' else order_id = any ($4) end
  and ($5 is null or (order_id, item) > (select order_id, item from own where id = $5))
order by order_id, item limit $6
