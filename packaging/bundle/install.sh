#!/bin/sh
# Put Wordweft in this user's menu, and make it open .weft files. The folder stays where it is.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}

install -Dm644 "$here/_internal/wordweft/resources/icons/wordweft.svg" \
  "$data/icons/hicolor/scalable/apps/wordweft.svg"
install -Dm644 "$here/wordweft-mime.xml" "$data/mime/packages/wordweft.xml"
mkdir -p "$data/applications"
{
  grep -v '^Exec=' "$here/wordweft.desktop"
  printf 'Exec="%s/wordweft-window" %%F\n' "$here"
} >"$data/applications/wordweft.desktop"

if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "Wordweft is in your applications menu."
