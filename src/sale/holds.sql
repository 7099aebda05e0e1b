-- name: holds_of_entrants
-- Of the holds that have ended, only those named by id or by key.
select id, buyer_id, entrant_id, status, expires_at, amounts, seats, pool, declines, order_id,
  idempotency_key, request_hash, breakdown::text, returned, code_id
from holds
where entrant_id = any ($2) and event_id = $1
  and (status <> 'ended' or id = any ($3) or idempotency_key = any ($4))

-- name: due_holds
select id, buyer_id, entrant_id, status, expires_at, amounts, seats, pool, declines, order_id,
  idempotency_key, request_hash, breakdown::text, returned, code_id
from holds
where event_id = $1 and status = 'live' and expires_at <= (select clock_timestamp())

-- name: save_holds
-- In order: an entrant's old hold must end before the new one can be live.
insert into holds (event_id, id, buyer_id, entrant_id, status, expires_at, amounts, seats, pool, declines,
  order_id, idempotency_key, request_hash, breakdown, returned, code_id)
select $1, id, buyer_id, entrant_id, status, expires_at, amounts::bigint[], seats::integer[], pool, declines,
  order_id, idempotency_key, nullif(request_hash, ''), breakdown::jsonb, returned::integer[], code_id
from unnest($2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)
  as hold (id, buyer_id, entrant_id, status, expires_at, amounts, seats, pool, declines, order_id,
    idempotency_key, request_hash, breakdown, returned, code_id)
on conflict (entrant_id, event_id, id) do update
set status = excluded.status, declines = excluded.declines, order_id = excluded.order_id,
  returned = excluded.returned, expires_at = excluded.expires_at, code_id = excluded.code_id

-- name: events_with_due_holds
select events.id from events,
lateral (
  select from holds where event_id = events.id and status = 'live' and expires_at <= now()
  order by expires_at limit 1
) as due
