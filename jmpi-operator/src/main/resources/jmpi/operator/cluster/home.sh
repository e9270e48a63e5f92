# Sourced by nodes and launchers. Fills ~/.ssh, so that each can log in to every node.
# The keys are copied because OpenSSH refuses one that its group can read.
mkdir -p -m 700 "$HOME/.ssh" &&
  (umask 077 && cp /etc/jmpi-keys/* "$HOME/.ssh" && cp /etc/jmpi/ssh_config "$HOME/.ssh/config" &&
    chmod 600 "$HOME"/.ssh/*) || exit
