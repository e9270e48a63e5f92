package jmpi.internal.transport.ofi;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

/**
 * The members of libfabric's structures that jmpi touches, on a 64-bit system. Most of its API is
 * inline functions that call through these, so no symbol stands for them. A test compares each with
 * the real headers.
 */
enum Field {
  INFO_NEXT("fi_info", "next", 0, 8),
  INFO_CAPS("fi_info", "caps", 8, 8),
  INFO_MODE("fi_info", "mode", 16, 8),
  INFO_ADDR_FORMAT("fi_info", "addr_format", 24, 4),
  INFO_SRC_ADDR("fi_info", "src_addr", 48, 8),
  INFO_TX_ATTR("fi_info", "tx_attr", 72, 8),
  INFO_RX_ATTR("fi_info", "rx_attr", 80, 8),
  INFO_EP_ATTR("fi_info", "ep_attr", 88, 8),
  INFO_DOMAIN_ATTR("fi_info", "domain_attr", 96, 8),
  INFO_FABRIC_ATTR("fi_info", "fabric_attr", 104, 8),
  TX_ATTR_INJECT_SIZE("fi_tx_attr", "inject_size", 40, 8),
  RX_ATTR_SIZE("fi_rx_attr", "size", 48, 8),
  EP_ATTR_TYPE("fi_ep_attr", "type", 0, 4),
  EP_ATTR_PROTOCOL("fi_ep_attr", "protocol", 4, 4),
  EP_ATTR_MAX_MSG_SIZE("fi_ep_attr", "max_msg_size", 16, 8),
  DOMAIN_ATTR_NAME("fi_domain_attr", "name", 8, 8),
  DOMAIN_ATTR_THREADING("fi_domain_attr", "threading", 16, 4),
  DOMAIN_ATTR_RESOURCE_MGMT("fi_domain_attr", "resource_mgmt", 28, 4),
  DOMAIN_ATTR_MR_MODE("fi_domain_attr", "mr_mode", 36, 4),
  DOMAIN_ATTR_MR_KEY_SIZE("fi_domain_attr", "mr_key_size", 40, 8),
  FABRIC_ATTR_PROV_NAME("fi_fabric_attr", "prov_name", 16, 8),
  AV_ATTR_COUNT("fi_av_attr", "count", 8, 8),
  CQ_ATTR_SIZE("fi_cq_attr", "size", 0, 8),
  CQ_ATTR_FORMAT("fi_cq_attr", "format", 16, 4),
  COMPLETION_OP_CONTEXT("fi_cq_msg_entry", "op_context", 0, 8),
  COMPLETION_LEN("fi_cq_msg_entry", "len", 16, 8),
  ERROR_OP_CONTEXT("fi_cq_err_entry", "op_context", 0, 8),
  ERROR_ERR("fi_cq_err_entry", "err", 56, 4),
  FID_OPS("fid", "ops", 16, 8),
  OPS_CLOSE("fi_ops", "close", 8, 8),
  OPS_BIND("fi_ops", "bind", 16, 8),
  OPS_CONTROL("fi_ops", "control", 24, 8),
  FABRIC_OPS("fid_fabric", "ops", 24, 8),
  OPS_FABRIC_DOMAIN("fi_ops_fabric", "domain", 8, 8),
  DOMAIN_OPS("fid_domain", "ops", 24, 8),
  DOMAIN_MR("fid_domain", "mr", 32, 8),
  OPS_DOMAIN_AV_OPEN("fi_ops_domain", "av_open", 8, 8),
  OPS_DOMAIN_CQ_OPEN("fi_ops_domain", "cq_open", 16, 8),
  OPS_DOMAIN_ENDPOINT("fi_ops_domain", "endpoint", 24, 8),
  OPS_MR_REG("fi_ops_mr", "reg", 8, 8),
  MR_MEM_DESC("fid_mr", "mem_desc", 24, 8),
  MR_KEY("fid_mr", "key", 32, 8),
  AV_OPS("fid_av", "ops", 24, 8),
  OPS_AV_INSERT("fi_ops_av", "insert", 8, 8),
  CQ_OPS("fid_cq", "ops", 24, 8),
  OPS_CQ_READ("fi_ops_cq", "read", 8, 8),
  OPS_CQ_READERR("fi_ops_cq", "readerr", 24, 8),
  EP_CM("fid_ep", "cm", 32, 8),
  EP_MSG("fid_ep", "msg", 40, 8),
  EP_RMA("fid_ep", "rma", 48, 8),
  OPS_CM_GETNAME("fi_ops_cm", "getname", 16, 8),
  OPS_MSG_RECV("fi_ops_msg", "recv", 8, 8),
  OPS_MSG_SEND("fi_ops_msg", "send", 32, 8),
  OPS_MSG_INJECT("fi_ops_msg", "inject", 56, 8),
  OPS_RMA_READ("fi_ops_rma", "read", 8, 8);

  /** The size of {@code fi_cq_msg_entry}. */
  static final int COMPLETION_BYTES = 24;

  /** Room for {@code fi_context2}, and for any other structure that jmpi allocates itself. */
  static final int STRUCT_BYTES = 128;

  final String struct;
  final String member;
  final int offset;
  final int bytes;

  Field(String struct, String member, int offset, int bytes) {
    this.struct = struct;
    this.member = member;
    this.offset = offset;
    this.bytes = bytes;
  }

  long get(long structure) {
    return bytes == Long.BYTES
        ? NativeFunction.ALL_MEMORY.get(JAVA_LONG_UNALIGNED, structure + offset)
        : NativeFunction.ALL_MEMORY.get(JAVA_INT_UNALIGNED, structure + offset);
  }

  void set(long structure, long value) {
    if (bytes == Long.BYTES) {
      NativeFunction.ALL_MEMORY.set(JAVA_LONG_UNALIGNED, structure + offset, value);
    } else {
      NativeFunction.ALL_MEMORY.set(JAVA_INT_UNALIGNED, structure + offset, (int) value);
    }
  }

  /** The function that this member of a table points to. */
  NativeFunction function(long table) {
    return NativeFunction.at(get(table));
  }
}
