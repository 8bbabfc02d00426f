#!/usr/bin/env bash
# install.sh PEER FOLDER installs another crawler there, unless it is there.
set -euo pipefail

HERE=$(cd "$(dirname "$0")" && pwd)
CACHE=${2:?Usage: install.sh PEER FOLDER}
source "$HERE/../../apps/packages.sh"

install_bombadil() { npm_packages @antithesishq/bombadil@0.7.0; }

install_crawljax() {
  debian_packages chromium-driver
  command -v javac >/dev/null || debian_packages default-jdk-headless
  command -v mvn >/dev/null || debian_packages maven
  local sources pom=$HERE/../../../src/hosts/standalone/crawlers/crawljax/pom.xml
  sources=$(cat "$pom" "$HERE"/crawljax/*.java | sha256sum)
  [ "$(cat installed 2>/dev/null)" != "$sources" ] || return 0
  rm -rf lib classes
  mvn --quiet --batch-mode --file "$pom" dependency:copy-dependencies -DoutputDirectory="$CACHE/lib"
  javac -proc:none -classpath 'lib/*' -d classes "$HERE"/crawljax/*.java
  echo "$sources" >installed
}

# It needs Go 1.25 or later and a C compiler. A module of our own pins the version, and asks for no list of versions.
install_katana() {
  local module=github.com/projectdiscovery/katana version=v1.5.0
  [ "$(cat installed 2>/dev/null)" != $version ] || return 0
  rm -f go.mod go.sum
  go mod init peer
  go mod edit -require=$module@$version
  go build -mod=mod -o katana $module/cmd/katana
  echo $version >installed
}

mkdir -p "$CACHE"
cd "$CACHE"
(flock 9 && "install_$1") 9>install.lock
