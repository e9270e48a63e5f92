package jmpi.internal.tls;

import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * A TLS key that is made when it is needed, and never leaves this JVM's memory. Peers trust no
 * authority, only its fingerprint, which reaches them by a way that they trust already.
 */
public final class TlsIdentity {
  private static final String ALIAS = "own";
  private static final String[] PROTOCOLS = {"TLSv1.3"};

  private final PrivateKey key;
  private final X509Certificate certificate;

  public TlsIdentity() {
    try {
      KeyPair pair = KeyPairGenerator.getInstance(SelfSigned.ALGORITHM).generateKeyPair();
      key = pair.getPrivate();
      certificate = SelfSigned.certificateOf(pair);
    } catch (GeneralSecurityException e) {
      throw unsupported(e);
    }
  }

  /** The SHA-256 of the certificate. */
  public byte[] fingerprint() {
    return fingerprintOf(certificate);
  }

  /** An engine that talks TLS 1.3 to the owner of one certificate, and to nobody else. */
  public SSLEngine engine(byte[] peerFingerprint, boolean isClient) {
    SSLEngine engine = context(peerFingerprint, new OwnKey()).createSSLEngine();
    engine.setEnabledProtocols(PROTOCOLS);
    engine.setUseClientMode(isClient);
    engine.setNeedClientAuth(true);
    try {
      engine.beginHandshake();
    } catch (SSLException e) {
      throw unsupported(e);
    }
    return engine;
  }

  /** Shakes hands with a client that shows no certificate, and so has yet to say who it is. */
  public SSLSocket accept(Socket plain) throws IOException {
    return shakeHands(context(new byte[0], new OwnKey()), plain, false);
  }

  /** Shakes hands with the owner of one certificate, and with nobody else. */
  public static SSLSocket connect(Socket plain, byte[] serverFingerprint) throws IOException {
    return shakeHands(context(serverFingerprint), plain, true);
  }

  private static SSLSocket shakeHands(SSLContext context, Socket plain, boolean isClient)
      throws IOException {
    plain.setTcpNoDelay(true);
    SSLSocket socket =
        (SSLSocket) context.getSocketFactory().createSocket(plain, "jmpi", plain.getPort(), true);
    socket.setEnabledProtocols(PROTOCOLS);
    socket.setUseClientMode(isClient);
    socket.startHandshake();
    return socket;
  }

  private static SSLContext context(byte[] peerFingerprint, KeyManager... own) {
    try {
      SSLContext context = SSLContext.getInstance(PROTOCOLS[0]);
      context.init(own, new TrustManager[] {new Pin(peerFingerprint)}, null);
      return context;
    } catch (GeneralSecurityException e) {
      throw unsupported(e);
    }
  }

  private static byte[] fingerprintOf(X509Certificate certificate) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded());
    } catch (GeneralSecurityException e) {
      throw unsupported(e);
    }
  }

  private static IllegalStateException unsupported(Exception cause) {
    return new IllegalStateException(
        "this Java runtime cannot use TLS 1.3 with Ed25519: " + cause, cause);
  }

  private static final class Pin implements X509TrustManager {
    private final byte[] fingerprint;

    Pin(byte[] fingerprint) {
      this.fingerprint = fingerprint;
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      if (chain.length != 1 || !MessageDigest.isEqual(fingerprint, fingerprintOf(chain[0]))) {
        throw new CertificateException("its certificate is not the expected one");
      }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      checkClientTrusted(chain, type);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }

  private final class OwnKey extends X509ExtendedKeyManager {
    @Override
    public String chooseEngineClientAlias(
        String[] types, Principal @Nullable [] issuers, SSLEngine engine) {
      return ALIAS;
    }

    @Override
    public String chooseEngineServerAlias(
        String type, Principal @Nullable [] issuers, SSLEngine engine) {
      return ALIAS;
    }

    @Override
    public String chooseClientAlias(String[] types, Principal @Nullable [] issuers, Socket socket) {
      return ALIAS;
    }

    @Override
    public String chooseServerAlias(String type, Principal @Nullable [] issuers, Socket socket) {
      return ALIAS;
    }

    @Override
    public String[] getClientAliases(String type, Principal @Nullable [] issuers) {
      return new String[] {ALIAS};
    }

    @Override
    public String[] getServerAliases(String type, Principal @Nullable [] issuers) {
      return new String[] {ALIAS};
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
      return new X509Certificate[] {certificate};
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
      return key;
    }
  }
}
