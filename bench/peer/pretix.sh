# shellcheck shell=bash disable=SC2154
# Installs, starts and stops pretix, on the PostgreSQL of the Usher that servers.sh has started.

peer=$build/peer
venv=$peer/venv/bin

# The migrations take minutes, so their outcome is kept as a dump until the requirements change.
install_pretix() {
  if cmp -s "$here/peer/requirements.txt" "$peer/requirements.txt"; then return; fi
  echo "Installing pretix into $peer, which takes a few minutes" >&2
  /usr/bin/python3 -m venv "$peer/venv"
  "$venv/pip" install --quiet --requirement "$here/peer/requirements.txt"
  start_usher
  start_pretix_stores
  "$venv/python" -m pretix migrate --verbosity 0
  "$venv/python" -m pretix shell --no-imports --command "$(cat "$here/peer/organiser.py")"
  pg_dump --file "$peer/database.sql" "$pretix_database"
  stop_servers
  cp "$here/peer/requirements.txt" "$peer"
}

# start_logged NAME READY_TEXT COMMAND...
start_logged() {
  local log=$work/$1.log
  : >"$log"
  "${@:3}" >>"$log" 2>&1 &
  started+=("$!")
  await "$!" "$log" grep -q "$2" "$log"
}

# Redis and an empty database. Redis and gunicorn take Usher's port, on the next loopback addresses.
start_pretix_stores() {
  local usher_database port=${url##*:}
  usher_database=$(cat "$data/database-url")
  pretix_database=${usher_database/\/postgres\?//pretix?}
  pretix_url=http://127.0.0.3:$port
  redis=redis://127.0.0.2:$port
  psql -qX "$usher_database" -c 'create database pretix'
  start_logged redis 'Ready to accept' redis-server --bind 127.0.0.2 --port "$port" --dir "$data" --save ''

  export PRETIX_CONFIG_FILE=$data/pretix.cfg
  cat >"$PRETIX_CONFIG_FILE" <<END
[pretix]
url=$pretix_url
currency=EUR
datadir=$data/pretix
[database]
backend=postgresql
name=pretix
user=usher
host=$data/socket
[redis]
location=$redis/0
sessions=true
[celery]
backend=$redis/1
broker=$redis/2
END
}

# As in pretix's guide to a manual installation, but with no nginx in front to pay for.
start_pretix() {
  start_pretix_stores
  psql -qX -v ON_ERROR_STOP=1 --single-transaction --output /dev/null "$pretix_database" -f "$peer/database.sql"
  start_logged celery 'ready\.' "$venv/celery" -A pretix.celery_app worker -l info
  start_logged gunicorn 'Listening at' "$venv/gunicorn" pretix.wsgi --name pretix --workers 5 \
    --max-requests 1200 --max-requests-jitter 50 --log-level=info --no-control-socket --bind="${pretix_url#http://}"
}

# Celery's queues are Redis lists, and an empty list does not exist.
has_no_tasks() { [[ -z $(redis-cli -u "$redis/2" scan 0 count 1000 type list | tail -n +2) ]]; }

# pretix_orders seated|pool COUNT: prints orders a second, once the tasks that they left are done too.
pretix_orders() {
  node "$here/peer/orders.mjs" "$pretix_url" "$pretix_database" "$@"
  await "${started[-1]}" "$work/celery.log" has_no_tasks
}

# Leaves Usher, which was started first, with the machine to itself.
stop_pretix() {
  stop_after 1
  psql -qX "$(cat "$data/database-url")" -c 'drop database pretix with (force)'
}
