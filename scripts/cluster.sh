# shellcheck shell=bash
# The cluster on one machine, for ./dev. scripts/cluster/cluster.mjs describes it.

# Debian has no package of the broker.
install_kafka() {
  local pom=scripts/cluster/pom.xml folder=build/kafka
  if cmp -s "$pom" "$folder/pom.xml"; then return; fi
  step "Installing Kafka"
  rm -rf "$folder"
  mvn --batch-mode --quiet --strict-checksums --file "$pom" dependency:copy-dependencies \
    -DoutputDirectory="$PWD/$folder"
  cp "$pom" "$folder"
}

prepare_cluster() {
  install_packages cluster
  build usher
  install_kafka
}

run_cluster() {
  prepare_cluster
  step "Starting the cluster"
  exec node scripts/cluster/run.mjs "$@"
}

test_cluster() {
  prepare_cluster
  step "Testing the cluster"
  node --test-reporter=spec tests/cluster/run.mjs
}
