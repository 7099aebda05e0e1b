-- Compare-and-swap. The read takes no lock and no transaction, so a late buyer costs one statement.
select count(*) filter (where state = 'A') as free,
    max(version) filter (where seat = :s) as first, max(version) filter (where seat = :s + 1) as second
  from seats where event_id = 1 and seat in (:s, :s + 1) \gset
\if :free = 2
  begin;
  with swapped as (
    update seats set state = 'H', hold_id = :h, expires_at = now() + '8 min', version = version + 1
      where event_id = 1 and seat in (:s, :s + 1)
        and version = case when seat = :s then :first::int else :second::int end
      returning seat)
  select count(*) as swapped from swapped \gset
  \if :swapped = 2
    with held as (
      insert into holds (id, event_id, buyer, seats, expires_at)
        values (:h, 1, :h, array[:s::int, :s::int + 1], now() + '8 min'))
    insert into feed (event_id, state, seats) values (1, 'H', array[:s::int, :s::int + 1]);
    commit;
  \else
    rollback;
    -- The retry. Nobody gives seats back here, so it always ends at its read.
    select state, version from seats where event_id = 1 and seat in (:s, :s + 1);
  \endif
\endif
