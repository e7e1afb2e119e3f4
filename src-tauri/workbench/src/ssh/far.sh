# Runs on the host: finds a lectern-host that speaks protocol $1, or takes one from standard input,
# and hands over to it. It passes through the login shell, which may be any, as one line in single
# quotes. So it has no single quote, backslash or exclamation mark, and each line ends a command.
wanted=$1;
found=none;
old=true;
try() { speaks=$("$1" bridge --protocol 2>/dev/null </dev/null);
  case $?:$speaks in
    0:"$wanted") exec "$1" bridge;;
    0:*) found=$speaks; old=$1;;
    2:*) found=0;;
  esac; };
own=$HOME/.local/bin/lectern-host;
try lectern-host;
try "$own";
try "$HOME/.cargo/bin/lectern-host";
try "$("${SHELL:-sh}" -l -c "echo; command -v lectern-host" 2>/dev/null </dev/null | grep "^/.*/lectern-host$" | tail -n 1)";
echo;
echo "lectern-bridge: missing $found $(uname -sm)";
read -r size || exit;
new=$own.$$.new;
discard() { rm -f "$new"; };
trap discard EXIT;
trap "exit 1" HUP PIPE TERM;
mkdir -p "${own%/*}" && head -c "$size" >"$new" && [ $(wc -c <"$new") -eq "$size" ] && chmod 755 "$new" || exit 1;
[ "$("$new" bridge --protocol </dev/null)" = "$wanted" ] || { echo "The copy does not run there. Install lectern-host from its package or its source." >&2; exit 1; };
# An engine that runs keeps its own file, and makes way once it has nothing to do.
"$old" quit --when-idle >/dev/null 2>&1 </dev/null;
mv -f "$new" "$own" || exit 1;
exec "$own" bridge
