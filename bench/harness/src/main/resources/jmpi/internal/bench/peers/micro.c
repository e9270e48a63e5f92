/* The twin of jmpi's micro program for a native MPI: the same operations, timed the same way.
 * usage: micro SECONDS OPERATION_BYTES...
 * Prints one "OPERATION_BYTES microseconds" line a figure. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WINDOW = 64, WINDOW_BYTES = 16 << 20, BATCHES = 15, COLD_MESSAGES = 1000 };
static const double WARM_UP_SHARE = 0.64;

static int rank, size, bytes, doubles, window, root;
static int *counts, *offsets;
static char *out, *in;
static MPI_Request *requests;

#define WORLD MPI_COMM_WORLD

static int next_root(void) { return root = root + 1 == size ? 0 : root + 1; }

static void pingpong(void) {
  if (rank == 0) {
    MPI_Send(out, bytes, MPI_BYTE, 1, 1, WORLD);
    MPI_Recv(in, bytes, MPI_BYTE, 1, 1, WORLD, MPI_STATUS_IGNORE);
  } else if (rank == 1) {
    MPI_Recv(in, bytes, MPI_BYTE, 0, 1, WORLD, MPI_STATUS_IGNORE);
    MPI_Send(in, bytes, MPI_BYTE, 0, 1, WORLD);
  }
}

static void stream(void) {
  if (rank > 1) return;
  for (int i = 0; i < window; i++) {
    if (rank == 0) MPI_Isend(out + i * bytes, bytes, MPI_BYTE, 1, 2, WORLD, &requests[i]);
    else MPI_Irecv(in + i * bytes, bytes, MPI_BYTE, 0, 2, WORLD, &requests[i]);
  }
  MPI_Waitall(window, requests, MPI_STATUSES_IGNORE);
  if (rank == 0) MPI_Recv(in, 0, MPI_BYTE, 1, 3, WORLD, MPI_STATUS_IGNORE);
  else MPI_Send(out, 0, MPI_BYTE, 0, 3, WORLD);
}

static void exchange(void) {
  MPI_Sendrecv(out, bytes, MPI_BYTE, (rank + 1) % size, 4, in, bytes, MPI_BYTE,
               (rank + size - 1) % size, 4, WORLD, MPI_STATUS_IGNORE);
  char *arrived = in;
  in = out;
  out = arrived;
}

static void fanout(void) {
  if (rank != next_root()) {
    MPI_Recv(in, bytes, MPI_BYTE, root, 5, WORLD, MPI_STATUS_IGNORE);
    return;
  }
  /* The next root is served last, so that one round ends before the next starts. */
  for (int i = 1; i < size; i++)
    MPI_Isend(out, bytes, MPI_BYTE, (rank + size - i) % size, 5, WORLD, &requests[i - 1]);
  MPI_Waitall(size - 1, requests, MPI_STATUSES_IGNORE);
}

static void fanin(void) {
  if (rank != next_root()) {
    MPI_Send(out, bytes, MPI_BYTE, root, 6, WORLD);
    return;
  }
  for (int i = 1; i < size; i++)
    MPI_Irecv(in + i * bytes, bytes, MPI_BYTE, (rank + i) % size, 6, WORLD, &requests[i - 1]);
  MPI_Waitall(size - 1, requests, MPI_STATUSES_IGNORE);
}

static void copy(void) { memcpy(in, out, bytes); }
static void combine(void) { MPI_Reduce_local(out, in, doubles, MPI_DOUBLE, MPI_SUM); }
static void barrier(void) { MPI_Barrier(WORLD); }
static void broadcast(void) { MPI_Bcast(in, bytes, MPI_BYTE, next_root(), WORLD); }
static void reduce(void) { MPI_Reduce(out, in, doubles, MPI_DOUBLE, MPI_SUM, next_root(), WORLD); }
static void allreduce(void) { MPI_Allreduce(out, in, doubles, MPI_DOUBLE, MPI_SUM, WORLD); }
static void scan(void) { MPI_Scan(out, in, doubles, MPI_DOUBLE, MPI_SUM, WORLD); }
static void exscan(void) { MPI_Exscan(out, in, doubles, MPI_DOUBLE, MPI_SUM, WORLD); }
static void allgather(void) { MPI_Allgather(out, bytes, MPI_BYTE, in, bytes, MPI_BYTE, WORLD); }
static void alltoall(void) { MPI_Alltoall(out, bytes, MPI_BYTE, in, bytes, MPI_BYTE, WORLD); }

static void reducescatter(void) {
  MPI_Reduce_scatter_block(out, in, doubles, MPI_DOUBLE, MPI_SUM, WORLD);
}

static void gather(void) {
  MPI_Gather(out, bytes, MPI_BYTE, in, bytes, MPI_BYTE, next_root(), WORLD);
}

static void scatter(void) {
  MPI_Scatter(out, bytes, MPI_BYTE, in, bytes, MPI_BYTE, next_root(), WORLD);
}

static void gatherv(void) {
  MPI_Gatherv(out, bytes, MPI_BYTE, in, counts, offsets, MPI_BYTE, next_root(), WORLD);
}

static void scatterv(void) {
  MPI_Scatterv(out, counts, offsets, MPI_BYTE, in, bytes, MPI_BYTE, next_root(), WORLD);
}

static void allgatherv(void) {
  MPI_Allgatherv(out, bytes, MPI_BYTE, in, counts, offsets, MPI_BYTE, WORLD);
}

static void alltoallv(void) {
  MPI_Alltoallv(out, counts, offsets, MPI_BYTE, in, counts, offsets, MPI_BYTE, WORLD);
}

typedef void (*Step)(void);

/* How many blocks of the message's size an operation's buffers hold. */
typedef enum { ONE, EACH_RANK, EACH_IN_WINDOW } Blocks;

static const struct Operation {
  const char *name;
  Step step;
  Blocks blocks;
} OPERATIONS[] = {
    {"cold", pingpong, ONE},
    {"pingpong", pingpong, ONE},
    {"stream", stream, EACH_IN_WINDOW},
    {"exchange", exchange, ONE},
    {"fanout", fanout, ONE},
    {"fanin", fanin, EACH_RANK},
    {"copy", copy, ONE},
    {"combine", combine, ONE},
    {"barrier", barrier, ONE},
    {"broadcast", broadcast, ONE},
    {"reduce", reduce, ONE},
    {"allreduce", allreduce, ONE},
    {"reducescatter", reducescatter, EACH_RANK},
    {"scan", scan, ONE},
    {"exscan", exscan, ONE},
    {"gather", gather, EACH_RANK},
    {"scatter", scatter, EACH_RANK},
    {"allgather", allgather, EACH_RANK},
    {"alltoall", alltoall, EACH_RANK},
    {"gatherv", gatherv, EACH_RANK},
    {"scatterv", scatterv, EACH_RANK},
    {"allgatherv", allgatherv, EACH_RANK},
    {"alltoallv", alltoallv, EACH_RANK},
};

static double batch(Step step, int repeats) {
  MPI_Barrier(WORLD);
  double start = MPI_Wtime();
  for (int i = 0; i < repeats; i++) step();
  double seconds = MPI_Wtime() - start;
  MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, WORLD);
  return seconds;
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double warm_seconds(Step step, double budget) {
  int repeats = 1;
  for (double spent = 0; spent < budget * WARM_UP_SHARE;) {
    double seconds = batch(step, repeats);
    spent += seconds;
    if (seconds < budget * (1 - WARM_UP_SHARE) / BATCHES) repeats *= 2;
  }
  double samples[BATCHES];
  for (int i = 0; i < BATCHES; i++) samples[i] = batch(step, repeats) / repeats;
  qsort(samples, BATCHES, sizeof *samples, ascending);
  return samples[BATCHES / 2];
}

/* Every byte is 1, which also makes every double a normal number. */
static char *filled(size_t length) {
  void *memory = NULL;
  if (posix_memalign(&memory, 4096, length + 1)) MPI_Abort(WORLD, 1);
  return memset(memory, 1, length);
}

static void measure(const struct Operation *operation, double budget) {
  doubles = bytes / 8;
  window = bytes <= WINDOW_BYTES / WINDOW ? WINDOW : bytes < WINDOW_BYTES ? WINDOW_BYTES / bytes : 1;
  size_t blocks = operation->blocks == ONE ? 1 : operation->blocks == EACH_RANK ? size : window;
  out = filled(blocks * bytes);
  in = filled(blocks * bytes);
  for (int i = 0; i < size && operation->blocks == EACH_RANK; i++) {
    counts[i] = bytes;
    offsets[i] = i * bytes;
  }
  root = 0;
  int messages = operation->step == pingpong ? 2 : operation->step == stream ? window : 1;
  double seconds = strcmp(operation->name, "cold") == 0
                       ? batch(pingpong, COLD_MESSAGES / 2) / COLD_MESSAGES
                       : warm_seconds(operation->step, budget) / messages;
  if (rank == 0) printf("%s_%d %.4f\n", operation->name, bytes, seconds * 1e6);
  fflush(stdout);
  free(out);
  free(in);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  counts = calloc(size, sizeof *counts);
  offsets = calloc(size, sizeof *offsets);
  requests = calloc(size + WINDOW, sizeof *requests);
  for (int figure = 2; figure < argc; figure++) {
    char name[32];
    if (sscanf(argv[figure], "%31[a-z]_%d", name, &bytes) != 2) MPI_Abort(WORLD, 2);
    for (size_t i = 0; i < sizeof OPERATIONS / sizeof *OPERATIONS; i++)
      if (strcmp(name, OPERATIONS[i].name) == 0) measure(&OPERATIONS[i], atof(argv[1]));
  }
  MPI_Finalize();
  return 0;
}
