package jmpi.tests.kubernetes;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** The tests' own API server, as its administrator. A call costs far less than one of kubectl. */
final class Api {
  private final String server;
  private final String token;
  private final HttpClient http;

  /** The server's answer to a request that it did not carry out. */
  static final class Refusal extends RuntimeException {
    Refusal(String message) {
      super(message);
    }
  }

  Api(String server, String token, Path certificate) throws IOException {
    this.server = server;
    this.token = token;
    try (InputStream in = Files.newInputStream(certificate)) {
      KeyStore trusted = KeyStore.getInstance("PKCS12");
      trusted.load(null, null);
      trusted.setCertificateEntry(
          "server", CertificateFactory.getInstance("X.509").generateCertificate(in));
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(trusted);
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, trust.getTrustManagers(), null);
      http =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .proxy(HttpClient.Builder.NO_PROXY)
              .sslContext(tls)
              .build();
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  /** The path of a namespace's objects of a kind, which is named by its plural. */
  static String path(String namespace, String kind) {
    String group =
        switch (kind) {
          case "mpiclusters", "mpijobs" -> "/apis/jmpi.alt";
          case "statefulsets", "deployments" -> "/apis/apps";
          case "jobs" -> "/apis/batch";
          case "networkpolicies" -> "/apis/networking.k8s.io";
          default -> "/api";
        };
    return group + "/v1/namespaces/" + namespace + "/" + kind;
  }

  /** Nothing, if there is no such object. */
  Json get(String path) {
    return send("GET", path, "application/json", "");
  }

  /** The object is YAML or JSON text, or maps and lists. */
  Json create(String path, Object object) {
    return send("POST", path, "application/yaml", object);
  }

  Json patch(String path, Object changes) {
    return send("PATCH", path, "application/merge-patch+json", changes);
  }

  void delete(String path, Map<String, Object> options) {
    send("DELETE", path, "application/json", options);
  }

  private Json send(String method, String path, String type, Object body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(server + path))
            .method(
                method,
                BodyPublishers.ofString(
                    body instanceof String text ? text : new Gson().toJson(body)))
            .header("Authorization", "Bearer " + token)
            .header("Content-Type", type)
            .timeout(Duration.ofSeconds(90))
            .build();
    try {
      HttpResponse<String> response = http.send(request, BodyHandlers.ofString());
      if (response.statusCode() == 404 && !method.equals("POST")) {
        return Json.NONE;
      }
      if (response.statusCode() >= 300) {
        throw new Refusal(Json.parse(response.body()).text("message"));
      }
      return Json.parse(response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
