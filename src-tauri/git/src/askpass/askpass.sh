#!/bin/sh
# Sends a prompt down Lectern's terminal, and prints the answer that comes back.

# Such as "Confirm user presence", which takes no answer.
if [ "$SSH_ASKPASS_PROMPT" = none ]; then
  printf '%s\n' "$1" >&2
  exit
fi

# One at a time, or an answer could reach the wrong program.
folder=${0%/*}
until mkdir "$folder/busy" 2>/dev/null; do
  [ -d "$folder" ] || exit 1
  sleep 0.1
done
trap 'rmdir "$folder/busy" 2>/dev/null' EXIT
trap 'exit 1' HUP INT TERM

exec 3<>"$folder/terminal"
printf '%s:%s\0' "$SSH_ASKPASS_PROMPT" "$1" >&3
IFS= read -r answer <&3 || exit 1
printf '%s\n' "$answer"
