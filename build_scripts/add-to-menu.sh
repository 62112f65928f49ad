#!/bin/sh
# Puts the Heed in this folder into your applications menu. To undo it, delete the file that is named below.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/heed.desktop"
    printf 'Exec="%s/heed" %%f\nIcon=%s/heed.png\n' "$here" "$here"
} >"$menu/heed.desktop"
echo "Added $menu/heed.desktop"
