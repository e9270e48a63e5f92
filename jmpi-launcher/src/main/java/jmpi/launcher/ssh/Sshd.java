package jmpi.launcher.ssh;

import java.time.Duration;
import java.util.List;
import org.apache.sshd.common.cipher.BuiltinCiphers;
import org.apache.sshd.common.helpers.AbstractFactoryManager;
import org.apache.sshd.common.io.nio2.Nio2ServiceFactoryFactory;
import org.apache.sshd.core.CoreModuleProperties;

/** What jmpirun's SSH client and its server have in common. */
public final class Sshd {
  /** The agents' heartbeats watch a running job, so SSHD must not give up by itself. */
  private static final Duration NEVER = Duration.ofDays(3650);

  private Sshd() {}

  /** Must come before any other use of SSHD. */
  public static void prepare() {
    JdkEd25519.register();
  }

  /** Sets up a client or a server for long and quiet jobs. */
  public static void tune(AbstractFactoryManager end) {
    // SSHD's first choice, ChaCha20, is its own Java code; AES runs on the processor.
    end.setCipherFactories(
        List.of(
            BuiltinCiphers.aes128gcm,
            BuiltinCiphers.aes256gcm,
            BuiltinCiphers.aes128ctr,
            BuiltinCiphers.aes192ctr,
            BuiltinCiphers.aes256ctr,
            BuiltinCiphers.cc20p1305_openssh));
    end.setIoServiceFactoryFactory(new Nio2ServiceFactoryFactory());
    CoreModuleProperties.TCP_NODELAY.set(end, true);
    CoreModuleProperties.SOCKET_KEEPALIVE.set(end, true);
    CoreModuleProperties.IDLE_TIMEOUT.set(end, Duration.ZERO);
    CoreModuleProperties.WAIT_FOR_SPACE_TIMEOUT.set(end, NEVER);
  }
}
