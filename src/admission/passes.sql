-- name: passes_of_entrants
select entrant_id, round, number, ends_at, granted_at, attempts, live
from passes where entrant_id = any ($2) and event_id = $1

-- name: due_passes
-- The limit keeps a batch short when a whole room runs out at once; the next takes the rest.
select entrant_id, round, number, ends_at, granted_at, attempts, live
from passes where event_id = $1 and live and ends_at <= (select clock_timestamp())
order by ends_at limit 2000

-- name: save_passes
insert into passes (event_id, entrant_id, round, number, ends_at, granted_at, attempts, live)
select $1, * from unnest($2, $3, $4, $5, $6, $7, $8)
on conflict (entrant_id, event_id) do update
set round = excluded.round, number = excluded.number, ends_at = excluded.ends_at,
  granted_at = excluded.granted_at, attempts = excluded.attempts, live = excluded.live
