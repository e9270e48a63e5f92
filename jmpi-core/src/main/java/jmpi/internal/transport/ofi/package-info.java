/** Frames over libfabric, which reaches InfiniBand, RoCE, Omni-Path, Slingshot and EFA. */
@NullMarked
package jmpi.internal.transport.ofi;

import org.jspecify.annotations.NullMarked;
