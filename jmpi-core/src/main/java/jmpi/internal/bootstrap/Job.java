package jmpi.internal.bootstrap;

import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One rank's view of its job. A rank's number in the job is also its peer id, which is never
 * reused. Ranks that were started together are a world; the first world's ids begin at 0.
 */
public interface Job {
  /** The most ranks that a job may start in its life. */
  int MOST_IDS = 1 << 18;

  /** This rank's number. */
  int rank();

  /** The number of ranks in this rank's world. */
  int size();

  /** A name for the job that is safe in a file name, and no secret. */
  String id();

  /** The bytes that every connection between the job's ranks must prove that it knows. */
  byte[] secret();

  /** A number from 0 that is equal for ranks on one host. */
  int hostOf(int rank);

  /** The name of that rank's host, as the user spelled it. */
  String hostName(int rank);

  /** The addresses at which this rank may reach that rank's host, best first. */
  List<InetAddress> addressesOf(int rank);

  /** Whether that rank is a thread of this JVM. */
  boolean sharesJvmWith(int rank);

  /** The one instance of a type that all of the job's ranks in this JVM share. */
  <T> T sharedInJvm(Class<T> type, Supplier<T> maker);

  /** A setting of the job, such as {@code transport}; docs/settings.md lists them. */
  Optional<String> setting(String name);

  /** Gives the world's addresses, in order, once all have handed in theirs. May be called again. */
  List<byte[]> exchange(byte[] address);

  /** Tells the user something, once however many ranks say the same. */
  void notice(String text);

  /** Sends data to the observer in jmpirun that has this topic. Without jmpirun it is dropped. */
  default void report(String topic, byte[] data) {}

  /** Whether a thread of this JVM, with this stack, is known to do no work for this rank. */
  default boolean isBystander(Thread thread, StackTraceElement[] stack) {
    return false;
  }

  /** Ends every rank. Returns only where ranks are threads of a JVM that must live on. */
  void abort(int status, String reason);

  /** Registers the running rank, before it passes any message. */
  void started(Participant participant);

  /** Says that this rank has closed the library. Never waits for a peer. */
  void closed();

  /** The way to resize or stop the job, if a launcher runs it. */
  default Optional<ResizeControl> resizeControl() {
    return Optional.empty();
  }

  /** The id of the first rank of this rank's world, whose other ids follow it without a gap. */
  default int firstRank() {
    return 0;
  }

  /** The way to start ranks and to reach those with no link yet, if the job has one. */
  default Optional<ProcessManager> processManager() {
    return Optional.empty();
  }
}
