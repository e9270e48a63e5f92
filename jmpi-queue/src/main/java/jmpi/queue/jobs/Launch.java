package jmpi.queue.jobs;

import java.util.List;
import java.util.Map;

/**
 * How to start a job. It is stored as JSON until the job has ended.
 *
 * @param folder the working folder of {@code jmpiq submit}
 * @param environment its variables
 * @param options jmpirun's words up to the first program
 * @param rest its other words
 */
public record Launch(
    String folder, Map<String, String> environment, List<String> options, List<String> rest) {}
