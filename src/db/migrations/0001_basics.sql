create table secrets (
  name text primary key,
  bytes bytea not null
);

-- Lets a conditional write fail its transaction without a round trip to look at the count.
create function expect_rows(changed bigint, expected bigint, what text) returns void
language plpgsql as $$
begin
  if changed <> expected then
    raise exception 'Changed % %, but expected %', changed, what, expected;
  end if;
end
$$;

create table venues (
  id uuid primary key,
  name text not null,
  seat_count integer not null,
  layout text not null,
  created_at timestamptz not null default now()
);
