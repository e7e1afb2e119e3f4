# Runs as the root of new user, network and mount namespaces, and makes a host of them.
# Usage: sh host.sh MODEL_PORT
set -eu
PATH=$PATH:/usr/sbin:/sbin
ip link set lo up
mount -t tmpfs -o mode=700 tmpfs home
mount --bind passwd /etc/passwd
mount --bind group /etc/group
mount --bind pam.d /etc/pam.d
# A Lectern that is installed on this machine is not the host's.
for folder in $(echo "$PATH:/usr/local/bin:/usr/bin" | tr : ' '); do
  [ ! -f "$folder/lectern-host" ] || mount --bind /dev/null "$folder/lectern-host"
done
# An sshd that is root would change to other users, and these namespaces have none.
unshare --map-user=1000 --map-group=1000 node host.mjs "$(command -v sshd)" "$1"
# This shell stays until then, as the way into the outer namespaces.
exit
