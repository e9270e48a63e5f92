package jmpi.internal.transport.ofi;

/** libfabric's constants, under their names in C. A test compares each with the real headers. */
final class Fi {
  // Capabilities, and the access to a memory region.
  static final long FI_MSG = 1L << 1;
  static final long FI_RMA = 1L << 2;
  static final long FI_READ = 1L << 8;
  static final long FI_RECV = 1L << 10;
  static final long FI_SEND = 1L << 11;
  static final long FI_REMOTE_READ = 1L << 12;
  static final long FI_REMOTE_COMM = 1L << 52;

  // Mode bits, which are what a provider may ask of its user.
  static final long FI_CONTEXT2 = 1L << 52;
  static final long FI_CONTEXT = 1L << 59;

  // Registration modes.
  static final long FI_MR_LOCAL = 1 << 2;
  static final long FI_MR_VIRT_ADDR = 1 << 4;
  static final long FI_MR_ALLOCATED = 1 << 5;
  static final long FI_MR_PROV_KEY = 1 << 6;
  static final long FI_MR_ENDPOINT = 1 << 9;

  static final long FI_EP_RDM = 3;
  static final long FI_THREAD_DOMAIN = 3;
  static final long FI_RM_ENABLED = 2;
  static final long FI_CQ_FORMAT_MSG = 2;
  static final long FI_ENABLE = 6;
  static final long FI_SOCKADDR_IN = 2;
  static final long FI_SOCKADDR_IN6 = 3;
  static final long FI_ADDR_UNSPEC = -1;

  // Errors, which functions return negated.
  static final long FI_EINTR = 4;
  static final long FI_EAGAIN = 11;
  static final long FI_EADDRINUSE = 98;
  static final long FI_ENODATA = 61;
  static final long FI_EAVAIL = 259;

  private Fi() {}
}
