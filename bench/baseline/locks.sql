-- Row locks. Whoever finds the first seat taken or locked gives up at once, which beats waiting for the lock.
begin;
select count(*) as free from (
  select from seats where event_id = 1 and seat in (:s, :s + 1) and state = 'A'
    and exists (select from seats where event_id = 1 and seat = :s and state = 'A' for update skip locked)
    order by seat for update) locked \gset
\if :free = 2
  with taken as (
    update seats set state = 'H', hold_id = :h, expires_at = now() + '8 min', version = version + 1
      where event_id = 1 and seat in (:s, :s + 1)),
  held as (
    insert into holds (id, event_id, buyer, seats, expires_at)
      values (:h, 1, :h, array[:s::int, :s::int + 1], now() + '8 min'))
  insert into feed (event_id, state, seats) values (1, 'H', array[:s::int, :s::int + 1]);
  commit;
\else
  rollback;
\endif
