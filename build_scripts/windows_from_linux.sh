#!/usr/bin/env bash
# Build the Windows installer and portable zip on Debian 12, then install, self-test and uninstall in a clean wine
# prefix. Needs micromamba, uv, and these Debian packages:
#   wine wine64 nsis xvfb binutils-mingw-w64-x86-64 fonts-dejavu-core fonts-ipaexfont-gothic
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD tools=$PWD/build/wine
mkdir -p "$tools"
export MAMBA_ROOT_PREFIX=$tools/mamba WINEDEBUG=-all LANG=C.UTF-8
# No prompts, host menu entries or crash dialog; prefer the libraries that are put in below.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase,mscms=n,b"
unset PYTHONPATH QT_QPA_PLATFORM

Xvfb -displayfd 3 -screen 0 1366x768x24 -nolisten tcp 3>"$tools/display" 2>/dev/null &
screen=$!
trap 'for name in building clean; do WINEPREFIX=$tools/$name wineserver -k 2>/dev/null || true; done; kill $screen' EXIT
until [ -s "$tools/display" ]; do sleep 0.2; done
DISPLAY=:$(cat "$tools/display")
export DISPLAY

# A Windows Python needs pipes: with its output sent straight to a file, it fails under wine.
windows() { wine "$@" </dev/null 2>&1 | cat; }

if [ ! -e "$tools/icu" ]; then
    micromamba create -qy -p "$tools/py" --platform win-64 -c conda-forge python=3.11 >/dev/null
    micromamba create -qy -p "$tools/icu" --platform win-64 -c conda-forge icu=78 >/dev/null
    rm -rf "$tools/py/lib" "$tools/py/bin" # Unix leftovers; under wine, "lib" would collide with "Lib".
fi
uv pip install -q --python python3 --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
    --only-binary :all: --target "$tools/py/Lib/site-packages" -r pyproject.toml --extra app

# Stand-ins for parts of Windows 10 that wine 8 lacks. They go in the prefix, never in the app.
mkdir -p "$tools/shim"
mingw=x86_64-w64-mingw32
printf '.text\n.globl fail\nfail: xor %%eax,%%eax\nret\n' | $mingw-as -o "$tools/shim/fail.o"
stand_in() {
    { printf 'LIBRARY %s.dll\nEXPORTS\n' "$1"; cat; } >"$tools/shim/$1.def"
    $mingw-ld --shared -e 0 -o "$tools/shim/$1.dll" "$tools/shim/fail.o" "$tools/shim/$1.def"
}
echo 'ProcessPrng = advapi32.SystemFunction036' | stand_in bcryptprimitives
printf '%s = fail\n' OpenColorProfileW CloseColorProfile GetColorProfileFromHandle WcsCreateIccProfile | stand_in mscms
$mingw-objdump -p "$tools/py/Lib/site-packages/PySide6/Qt6Core.dll" | sed -n '/DLL Name: icuuc/,/^$/p' |
    awk 'tolower($3) ~ /^u/ {print $3 " = icuuc78." $3 "_78"}' | stand_in icuuc
prefix() {
    export WINEPREFIX=$tools/$1
    wineboot -i >/dev/null 2>&1
    wine winecfg -v win10
    wineserver -w
    cp --remove-destination "$tools"/shim/*.dll "$tools"/icu/Library/bin/icu{uc,dt}78.dll "$tools/py/ucrtbase.dll" \
        "$WINEPREFIX/drive_c/windows/system32/"
}

prefix building
# Without Library\bin on the path, PyInstaller only warns, and leaves libraries out.
WINEPATH="Z:$tools/py;Z:$tools/py/Library/bin" windows "$tools/py/python.exe" -m build_scripts.build --only freeze |
    tee "$tools/freeze.log"
if grep -q 'Library not found' "$tools/freeze.log"; then exit 1; fi
python3 -m build_scripts.build --only package --system windows

rm -rf "$tools/clean"
prefix clean
installed="$WINEPREFIX/drive_c/調査 tools/Heed"
# NSIS takes the rest of the line as the folder, spaces and all, and wants no quotation marks.
version=$(python3 -c 'import engine; print(engine.__version__)')
install() { wine "$root/dist/Heed-$version-windows-x86_64-setup.exe" /S '/D=C:\調査' 'tools\Heed'; }
install
test -n "$(find "$WINEPREFIX/drive_c/users" -name Heed.lnk)"
windows reg query 'HKCU\Software\Classes\.heedstudy' | grep Heed.Study
# Wine's own C++ runtime would hide one that is missing from the app.
WINEDLLOVERRIDES="$WINEDLLOVERRIDES;msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,vcomp140=n" \
    windows "$installed/heed.exe" self-test | tee "$tools/self-test.txt"

# Neither an upgrade nor the uninstaller may touch a Heed that is running.
touch "$installed/_internal/older"
wine "$installed/HeedApp.exe" </dev/null >/dev/null 2>&1 &
while ! grep -q Qt6Core "/proc/$!/maps"; do kill -0 $! && sleep 0.5 || exit 1; done
if install; then exit 1; fi
# With _?= the uninstaller works in place, and so can be waited for.
if wine "$installed/Uninstall.exe" /S '_?=C:\調査' 'tools\Heed'; then exit 1; fi
test -e "$installed/_internal/older"
wineserver -k
wineserver -w
install
test ! -e "$installed/_internal/older"

touch "$installed/mine.heedstudy"
wine "$installed/Uninstall.exe" /S
wineserver -w
test "$(ls "$installed")" = mine.heedstudy
echo "The Windows app installs, passes its self-test, is left alone while it runs, upgrades and uninstalls."
