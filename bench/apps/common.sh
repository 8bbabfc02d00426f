# Sourced by each app's start.sh, which defines install_app and serve, and then calls main "$@".
set -euo pipefail

HERE=$(cd "$(dirname "$0")" && pwd)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/crawlsense/apps/$(basename "$HERE")
source "$HERE/../packages.sh"
export BENCH_PASSWORD=Crawl-Pass-2027x

# The seeded database is kept for as long as the files that made it stay the same.
SEED=$CACHE/seed-$(cat "$HERE"/start.sh "$HERE"/seed.* | sha256sum | cut -c1-12)

main() {
  mkdir -p "$CACHE"
  (flock 9 && install_app >&2) 9>"$CACHE/install.lock"
  [ "${1:?Usage: start.sh PORT, or start.sh --install}" != --install ] || return 0

  PORT=$1
  URL=http://127.0.0.1:$PORT
  DATA=$(mktemp -d -t "$(basename "$HERE").XXXXXX")
  cd "$DATA"
  trap stop_jobs EXIT
  trap exit TERM INT
  serve
  echo "READY $URL data=$DATA"
  wait -n
}

stop_jobs() {
  local job
  # PHP's server leaves its workers running, so children are stopped too.
  for job in $(jobs -p); do kill $(pgrep -P "$job") "$job" 2>/dev/null || true; done
  wait
}

# Runs a command until it succeeds, for as long as the job that was started last is alive.
wait_until() {
  until "$@" >/dev/null 2>&1; do
    kill -0 $! 2>/dev/null || { tail -n 20 "$DATA"/*.log >&2; exit 1; }
    sleep 0.2
  done
}

wait_for_page() { wait_until curl --fail --noproxy '*' "$URL$1"; }

# Another run may be starting, and must never see half a seed.
keep_seed() { cp "$1" "$SEED.$$" && mv "$SEED.$$" "$SEED"; }

# Adds the files in BENCH_OVERLAY to this copy. That comes after seeding, so that the kept seed is the unchanged app's.
add_overlay() { [ -z "${BENCH_OVERLAY:-}" ] || cp -r "$BENCH_OVERLAY"/. .; }

# sqlite_database SEEDER: app.db and its copy seed.db, from the cache or else from the function SEEDER.
sqlite_database() {
  if [ -f "$SEED" ]; then cp "$SEED" app.db; else "$1" >&2; keep_seed app.db; fi
  cp app.db seed.db
  add_overlay
}

# mariadb_database SEEDER: the database "app" on a private server at db.sock, and its dump seed.sql.
mariadb_database() {
  local server=(--no-defaults --datadir="$DATA/db" --user="$(id -un)" --innodb-log-file-size=8M)
  local client=(--no-defaults -uroot -S db.sock)
  mariadb-install-db "${server[@]}" --skip-test-db --auth-root-authentication-method=normal >db.log 2>&1
  # The data is thrown away, so nothing waits for the disk.
  mariadbd "${server[@]}" --socket="$DATA/db.sock" --skip-networking \
    --debug-no-sync --innodb-flush-method=nosync --innodb-flush-log-at-trx-commit=0 --innodb-file-per-table=0 2>>db.log &
  wait_until mariadb "${client[@]}" -e 'create database app character set utf8mb4'
  if [ -f "$SEED" ]; then
    cp "$SEED" seed.sql
    mariadb "${client[@]}" <seed.sql
  else
    "$1" >&2
    mariadb-dump "${client[@]}" --add-drop-database --databases app >seed.sql
    keep_seed seed.sql
  fi
  add_overlay
}
