package jmpi.internal.transport.tcp;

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
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509TrustManager;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import org.jspecify.annotations.Nullable;

/**
 * A rank's TLS key, which is made at its start and never leaves its memory. Peers trust no
 * authority, only the fingerprint on the rank's address.
 */
final class TlsIdentity {
  private static final String ALIAS = "rank";

  private final PrivateKey key;
  private final X509Certificate certificate;

  TlsIdentity() {
    try {
      KeyPair pair = KeyPairGenerator.getInstance(SelfSigned.ALGORITHM).generateKeyPair();
      key = pair.getPrivate();
      certificate = SelfSigned.certificateOf(pair);
    } catch (GeneralSecurityException e) {
      throw unsupported(e);
    }
  }

  byte[] fingerprint() {
    return fingerprintOf(certificate);
  }

  /** An engine that talks TLS 1.3 to the owner of one certificate, and to nobody else. */
  SSLEngine engine(byte[] peerFingerprint, Handshake.Role role) {
    try {
      SSLContext context = SSLContext.getInstance("TLSv1.3");
      context.init(
          new KeyManager[] {new OwnKey()}, new TrustManager[] {new Pin(peerFingerprint)}, null);
      SSLEngine engine = context.createSSLEngine();
      engine.setEnabledProtocols(new String[] {"TLSv1.3"});
      engine.setUseClientMode(role == Handshake.Role.DIALER);
      engine.setNeedClientAuth(true);
      engine.beginHandshake();
      return engine;
    } catch (GeneralSecurityException | SSLException e) {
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

  private static MpiException unsupported(Exception cause) {
    return new MpiException(Kind.IO, "this Java runtime cannot encrypt the job: " + cause, cause);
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
        throw new CertificateException("its certificate is not the one made for this job");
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
