package jmpi.tests.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A pod's volumes, made as a kubelet makes them. */
final class Volumes {
  private final Api api;
  private final Json pod;
  private final Path folder;
  private final Path hostRoot;
  private final Map<Path, String> versions = new HashMap<>();

  Volumes(Api api, Json pod, Path folder, Path hostRoot) {
    this.api = api;
    this.pod = pod;
    this.folder = folder;
    this.hostRoot = hostRoot;
  }

  private Json fetch(String kind, String name) {
    return api.get(Api.path(pod.text("metadata.namespace"), kind) + "/" + name);
  }

  /** Brings the files of ConfigMaps and Secrets up to date. False if one is missing. */
  boolean refresh() throws IOException {
    for (Json volume : pod.list("spec.volumes")) {
      boolean secret = volume.has("secret");
      if (secret || volume.has("configMap")) {
        Json source =
            secret
                ? fetch("secrets", volume.text("secret.secretName"))
                : fetch("configmaps", volume.text("configMap.name"));
        if (!source.exists()) {
          return false;
        }
        int mode =
            Integer.parseInt(volume.text((secret ? "secret" : "configMap") + ".defaultMode"));
        project(source, secret, mode, folder.resolve("volume-" + volume.text("name")));
      }
    }
    return true;
  }

  /** Each file is a link through ..data, which is switched to a new folder at one stroke. */
  private void project(Json source, boolean encoded, int mode, Path volume) throws IOException {
    String version = ".." + source.text("metadata.resourceVersion");
    if (version.equals(versions.put(volume, version))) {
      return;
    }
    Path files = Files.createDirectories(volume.resolve(version));
    for (Map.Entry<String, String> entry : source.map("data").entrySet()) {
      String text = entry.getValue();
      Path file = files.resolve(entry.getKey());
      Files.write(file, encoded ? Base64.getDecoder().decode(text) : text.getBytes(UTF_8));
      Files.setAttribute(file, "unix:mode", mode);
      if (pod.has("spec.securityContext.fsGroup")) {
        Files.setAttribute(
            file, "unix:gid", Integer.parseInt(pod.text("spec.securityContext.fsGroup")));
      }
      Path link = volume.resolve(entry.getKey());
      if (!Files.exists(link, NOFOLLOW_LINKS)) {
        Files.createSymbolicLink(link, Path.of("..data", entry.getKey()));
      }
    }
    Path next = Files.createSymbolicLink(volume.resolve("..next"), Path.of(version));
    Files.move(next, volume.resolve("..data"), ATOMIC_MOVE);
  }

  /** Lines for pod.sh. */
  List<String> mounts() throws IOException {
    Map<String, Json> volumes = new HashMap<>();
    pod.list("spec.volumes").forEach(volume -> volumes.put(volume.text("name"), volume));
    List<String> mounts = new ArrayList<>();
    for (Json mount : pod.list("spec.containers.0.volumeMounts")) {
      Json volume = volumes.get(mount.text("name"));
      String target = mount.text("mountPath");
      if (volume.text("emptyDir.medium").equals("Memory")) {
        mounts.add("tmpfs " + target + " " + volume.text("emptyDir.sizeLimit").replace("i", ""));
      } else {
        String mode = volume.has("secret") || volume.has("configMap") ? "ro " : "rw ";
        mounts.add(mode + target + " " + subPath(source(volume), mount.text("subPath")));
      }
    }
    return mounts;
  }

  private Path source(Json volume) throws IOException {
    if (volume.has("persistentVolumeClaim")) {
      Json claim = fetch("persistentvolumeclaims", volume.text("persistentVolumeClaim.claimName"));
      Json bound = api.get("/api/v1/persistentvolumes/" + claim.text("spec.volumeName"));
      return Path.of(hostRoot + bound.text("spec.hostPath.path"));
    }
    Path own = folder.resolve("volume-" + volume.text("name"));
    return volume.has("emptyDir")
        ? Files.setAttribute(Files.createDirectories(own), "unix:mode", 0777)
        : own;
  }

  /** Missing folders get the mode of the volume's root. */
  private static Path subPath(Path root, String subPath) throws IOException {
    Path here = root;
    for (Path step : Path.of(subPath)) {
      here = here.resolve(step);
      if (!Files.exists(here)) {
        Files.setAttribute(
            Files.createDirectory(here), "unix:mode", Files.getAttribute(root, "unix:mode"));
      }
    }
    return here;
  }
}
