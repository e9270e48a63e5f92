package jmpi.internal.bench.peers;

import jmpi.internal.text.Text;

/** How ranks on this machine reach each other. */
enum Transport {
  SHM,
  TCP;

  String label() {
    return Text.lower(name());
  }
}
