-- The clients work in groups of ten, and the ten of a group ask for the same pairs in the same order.
\set pair :turn * :groups + :client_id / 10
\set turn :turn + 1
\set s :pair * 2
\set h :pair * 10 + :client_id % 10
