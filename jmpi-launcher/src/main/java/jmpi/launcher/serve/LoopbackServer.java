package jmpi.launcher.serve;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.List;
import jmpi.internal.bootstrap.JobFiles;
import jmpi.launcher.ssh.Sshd;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;

/**
 * An SSH server on loopback that takes one key, made for it alone. A job that logs in to it shows
 * the start-up cache what a login needs.
 */
public final class LoopbackServer implements AutoCloseable {
  private final Path folder = Files.createTempDirectory("jmpi-keys-");
  private final Server server;

  public LoopbackServer() throws IOException, GeneralSecurityException {
    Sshd.prepare();
    KeyPair pair = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
    String publicKey = PublicKeyEntry.toString(pair.getPublic());
    try (OutputStream out = Files.newOutputStream(folder.resolve("key"))) {
      OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(pair, "", null, out);
    }
    Files.writeString(folder.resolve("known_hosts"), "* " + publicKey);
    Path authorized = Files.writeString(folder.resolve("key.pub"), publicKey);
    InetSocketAddress address = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);
    server = new Server(address, List.of(pair), new AuthorizedKeys(authorized));
    Files.writeString(
        configuration(),
        """
        HostName localhost
        Port %d
        IdentityAgent none
        IdentityFile "%s"
        UserKnownHostsFile "%s"
        """
            .formatted(
                server.address().getPort(), folder.resolve("key"), folder.resolve("known_hosts")));
  }

  /** An SSH configuration under which every host is this server. */
  public Path configuration() {
    return folder.resolve("config");
  }

  @Override
  public void close() {
    server.close();
    JobFiles.removeTree(folder.toFile());
  }
}
