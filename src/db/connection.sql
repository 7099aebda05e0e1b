-- name: begin_transaction
begin isolation level read committed

-- name: begin_snapshot
begin isolation level repeatable read read only

-- name: commit_transaction
commit
