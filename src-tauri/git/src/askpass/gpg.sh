#!/bin/sh
# Stands in for gpg, which has no askpass. Its own pinentry goes first, since that may have a window
# or a keychain. Where it needs a terminal, or is missing, the passphrase is asked for through ours.

case " $* " in
  *" -bsau "*) ;;
  *) exec "$LECTERN_GPG" "$@" ;;
esac

unset GPG_TTY
# The dot keeps the final newlines.
text=$(cat; echo .)
sign() { printf %s "${text%.}" | "$LECTERN_GPG" "$@"; }

{ said=$(sign "$@" 2>&1 >&3); } 3>&1
status=$?
case $said in
  # It signed, or the user cancelled the pinentry.
  *SIG_CREATED* | *"FAILURE sign 83886179"*) ;;
  *PINENTRY_LAUNCHED* | *"FAILURE sign 67108949"*)
    for key; do :; done
    passphrase=$("${0%/*}/askpass" "Enter the passphrase for the signing key $key:") || exit 1
    printf '%s\n' "$passphrase" | sign --batch --pinentry-mode loopback --passphrase-fd 3 "$@" 3<&0
    exit
    ;;
esac
printf '%s\n' "$said" >&2
exit $status
