package jmpi.launcher.program;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One program as the user asked for it.
 *
 * @param words PROGRAM and its arguments
 * @param api the facade that the user chose, rather than have it detected
 * @param files the input files and folders, as absolute paths
 */
public record ProgramRequest(
    List<String> words,
    Optional<String> classPath,
    List<String> jvmOptions,
    Optional<Facade> api,
    Map<String, String> environment,
    WorkingFolder folder,
    List<String> files) {}
