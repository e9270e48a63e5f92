package jmpi.internal.bench.peers;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.bench.launch.Invocation;

/** An installed MPI library, and the way to hold it to one transport on this machine. */
record NativeMpi(String name, Family family, Path compiler, Path launcher) {
  private static final Duration COMPILE_LIMIT = Duration.ofMinutes(2);

  /** Libraries that share a launcher and settings. */
  enum Family {
    OPEN_MPI,
    MPICH,
    /** Runs with its defaults, which is taken to mean shared memory. */
    OTHER
  }

  boolean supports(Transport transport) {
    return switch (transport) {
      case SHM -> true;
      case TCP -> family != Family.OTHER;
      // MPICH's use of libfabric is fixed when it is built, and cannot be demanded.
      case OFI -> family == Family.OPEN_MPI;
    };
  }

  Invocation.Outcome compile(Path source, Path program) {
    List<String> command =
        new ArrayList<>(
            List.of(compiler.toString(), "-O2", source.toString(), "-o", program.toString()));
    // Not every wrapper tells the program where its library is.
    command.addAll(
        List.of("-Xlinker", "-rpath", "-Xlinker", compiler.resolveSibling("../lib").toString()));
    Invocation.Outcome outcome = new Invocation(command, COMPILE_LIMIT).run(_ -> {}, _ -> {});
    if (outcome.succeeded()) {
      return outcome;
    }
    // Conda's wrappers name a compiler that comes in another package.
    Map<String, String> systemCompiler = Map.of("OMPI_CC", "cc", "MPICH_CC", "cc");
    return new Invocation(command, systemCompiler, source.resolveSibling("."), COMPILE_LIMIT)
        .run(_ -> {}, _ -> {});
  }

  Invocation job(
      List<String> program, int ranks, Transport transport, Path folder, Duration limit) {
    List<String> command = new ArrayList<>(List.of(launcher.toString()));
    Map<String, String> environment = new HashMap<>(transport.variables());
    boolean oversubscribed = ranks > Runtime.getRuntime().availableProcessors();
    if (family == Family.OPEN_MPI) {
      // Open MPI counts cores, not hardware threads, so it may see too few slots where we don't.
      command.addAll(List.of("--allow-run-as-root", "--oversubscribe"));
      environment.putAll(openMpiSettings(transport));
      if (oversubscribed) {
        command.addAll(List.of("--bind-to", "none"));
        environment.put("OMPI_MCA_mpi_yield_when_idle", "1");
      }
    } else if (family == Family.MPICH) {
      command.addAll(List.of("-hosts", "127.0.0.1"));
      environment.putAll(mpichSettings(transport));
      if (oversubscribed) {
        environment.putAll(
            Map.of("MPIR_CVAR_POLLS_BEFORE_YIELD", "1", "MPIR_CVAR_ENABLE_HEAVY_YIELD", "1"));
      }
    }
    command.addAll(List.of("-n", Integer.toString(ranks)));
    command.addAll(program);
    return new Invocation(command, environment, folder, limit);
  }

  private static Map<String, String> openMpiSettings(Transport transport) {
    Map<String, String> settings =
        new HashMap<>(Map.of("OMPI_MCA_oob_tcp_if_include", "127.0.0.0/8"));
    settings.put("OMPI_MCA_pml", "ob1");
    if (transport == Transport.SHM) {
      settings.put("OMPI_MCA_btl", "self,vader");
      return settings;
    }
    // These components would carry collectives past the transport, through shared memory.
    settings.put("OMPI_MCA_coll", "^sm,xhc,acoll,ucc,hcoll");
    if (transport == Transport.TCP) {
      settings.put("OMPI_MCA_btl", "self,tcp");
      settings.put("OMPI_MCA_btl_tcp_if_include", "127.0.0.0/8");
    } else {
      settings.putAll(Map.of("OMPI_MCA_pml", "cm", "OMPI_MCA_mtl", "ofi", "OMPI_MCA_btl", "self"));
      // Unless it is named, Open MPI refuses a provider that runs in software.
      settings.put("OMPI_MCA_mtl_ofi_provider_include", Transport.provider());
    }
    return settings;
  }

  private static Map<String, String> mpichSettings(Transport transport) {
    return transport == Transport.SHM
        ? Map.of("UCX_TLS", "self,sm", "FI_TCP_IFACE", "lo")
        : Map.of(
            "MPIR_CVAR_NOLOCAL", "1",
            "UCX_TLS", "self,tcp",
            "UCX_NET_DEVICES", "lo",
            "FI_PROVIDER", "tcp",
            "FI_TCP_IFACE", "lo");
  }
}
