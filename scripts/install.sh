# shellcheck shell=bash
# Installs Debian packages for ./dev. scripts/packages.txt lists those that Usher needs to build and run.

is_installed() { [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

has_node() {
  command -v npm >/dev/null && node -e 'process.exit(parseInt(process.versions.node) >= 18 ? 0 : 1)' 2>/dev/null
}

# missing_packages LIST...
missing_packages() {
  local installed
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
  if has_node; then installed+=$'\nnodejs\nnpm'; fi
  sort -u "$@" | grep -vxF -e "$installed"
}

# Debian starts the servers that it installs, and gives PostgreSQL a cluster. Usher runs its own, so both
# are held back for the length of the installation. Runs as root, in a shell of its own.
install_without_servers() {
  set -euo pipefail
  local policy=/usr/sbin/policy-rc.d no_cluster=/etc/postgresql-common/createcluster.d/usher.conf
  temporary=("$no_cluster")
  trap 'rm -f "${temporary[@]}"' EXIT
  install -D -m 644 <(echo 'create_main_cluster = false') "$no_cluster"
  if [[ ! -e $policy ]]; then
    temporary+=("$policy")
    install -m 755 <(printf '#!/bin/sh\nexit 101\n') "$policy"
  fi

  # Nor may they start with the machine. Each is PACKAGE:SERVICE.
  local server new=()
  for server in nginx-common:nginx prometheus:prometheus redis-server:redis-server; do
    is_installed "${server%:*}" || new+=("$server")
  done
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends -o DPkg::Lock::Timeout=300 "$@"
  for server in "${new[@]}"; do
    if is_installed "${server%:*}"; then update-rc.d "${server#*:}" disable; fi
  done
}

# install_packages [NAME...]: what is missing of scripts/packages.txt and each scripts/packages-NAME.txt.
install_packages() {
  local lists=(scripts/packages.txt) name missing as_root=()
  for name; do lists+=("scripts/packages-$name.txt"); done
  if ! command -v apt-get >/dev/null; then
    step "This is not Debian: install the equivalents of ${lists[*]} yourself"
    return
  fi
  mapfile -t missing < <(missing_packages "${lists[@]}")
  ((${#missing[@]} > 0)) || return 0

  step "Installing ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "there is no sudo; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  "${as_root[@]}" bash -c "$(declare -f is_installed install_without_servers); install_without_servers \"\$@\"" \
    bash "${missing[@]}"
}
