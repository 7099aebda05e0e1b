-- An order's items are its hold's.
create table orders (
  id uuid primary key,
  event_id bigint not null,
  buyer_id uuid not null,
  entrant_id uuid not null,
  hold_id uuid not null,
  created_at timestamptz not null,
  total bigint not null,
  charged bigint not null,
  refunded bigint not null,
  status text not null
    check (status in ('pending', 'requires_action', 'paid', 'failed', 'too_late', 'cancelled')),
  idempotency_key text not null,
  payment_method text,
  payment_id text,
  -- When the seats stop waiting for a payment that was confirmed.
  deadline timestamptz,
  -- When any process may take the saga's next step. Null once it is over.
  due_at timestamptz,
  failure_code text,
  -- Blocks of similar seats, end to end, each as long as the order.
  alternatives integer[] not null,
  unique (buyer_id, event_id, idempotency_key),
  check (0 <= refunded and refunded <= charged and charged <= total)
);
create index orders_due on orders (due_at) where due_at is not null;

-- A ticket's code is its signature, and is not stored.
create table tickets (
  id uuid primary key,
  event_id bigint not null,
  buyer_id uuid not null,
  order_id uuid not null,
  amount bigint not null,
  item integer not null,
  issue smallint not null default 0,
  status text not null default 'valid' check (status in ('valid', 'transferred', 'cancelled')),
  seat integer,
  pool text,
  check ((seat is null) <> (pool is null))
);
create unique index tickets_one_a_seat on tickets (event_id, seat) where status = 'valid' and seat is not null;
create index tickets_by_buyer on tickets (buyer_id, event_id);

-- The test provider's own books. Like a real provider's, they outlive a crash of Usher.
create table test_payments (
  id text primary key,
  event_id bigint not null,
  amount bigint not null,
  settles_at timestamptz not null,
  state text not null check (state in ('charged', 'declined', 'cancelled', 'refunded'))
);
