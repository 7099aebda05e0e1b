-- Entrants whom staff have barred from buying. At home only.
create table blocks (
  entrant_id uuid primary key,
  note text,
  blocked_at timestamptz not null default clock_timestamp()
);
