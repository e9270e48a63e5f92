package jmpi.internal.tls;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.security.auth.x500.X500Principal;

/**
 * The least X.509 certificate that TLS takes as the wrapping of a key. The JDK has no public way to
 * make one, and the libraries that do are many times the size of this one.
 */
final class SelfSigned {
  static final String ALGORITHM = "Ed25519";

  private static final int INTEGER = 0x02;
  private static final int BIT_STRING = 0x03;
  private static final int OBJECT_IDENTIFIER = 0x06;
  private static final int UTC_TIME = 0x17;
  private static final int GENERALIZED_TIME = 0x18;
  private static final int SEQUENCE = 0x30;

  /** The object identifier 1.3.101.112. */
  private static final byte[] ED25519 = {43, 101, 112};

  private SelfSigned() {}

  static X509Certificate certificateOf(KeyPair pair) throws GeneralSecurityException {
    byte[] algorithm = der(SEQUENCE, der(OBJECT_IDENTIFIER, ED25519));
    byte[] name = new X500Principal("CN=jmpi").getEncoded();
    // Always valid: the key ends with the job, and hosts' clocks may disagree.
    byte[] validity =
        der(
            SEQUENCE,
            der(UTC_TIME, "700101000000Z".getBytes(US_ASCII)),
            der(GENERALIZED_TIME, "99991231235959Z".getBytes(US_ASCII)));
    byte[] serial = der(INTEGER, new byte[] {1});
    byte[] publicKey = pair.getPublic().getEncoded();
    byte[] body = der(SEQUENCE, serial, algorithm, name, validity, name, publicKey);
    Signature signer = Signature.getInstance(ALGORITHM);
    signer.initSign(pair.getPrivate());
    signer.update(body);
    byte[] signature = der(BIT_STRING, new byte[] {0}, signer.sign());
    ByteArrayInputStream encoded =
        new ByteArrayInputStream(der(SEQUENCE, body, algorithm, signature));
    return (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(encoded);
  }

  /** A value of up to 255 bytes, which is all that such a certificate has. */
  private static byte[] der(int tag, byte[]... parts) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      content.writeBytes(part);
    }
    ByteArrayOutputStream value = new ByteArrayOutputStream();
    value.write(tag);
    if (content.size() > Byte.MAX_VALUE) {
      value.write(0x81);
    }
    value.write(content.size());
    value.writeBytes(content.toByteArray());
    return value.toByteArray();
  }
}
