package mpi;

/** A program for mpiJava, in that library's package, with the name of one of the facade's parts. */
public class Slice {
  public static void main(String[] args) {
    MPI.Init(args);
    if (args.length != 2) {
      System.out.println("two arguments, please");
    }
    int[] product = {Integer.parseInt(args[1])};
    MPI.COMM_WORLD.Allreduce(product, 0, product, 0, 1, MPI.INT, MPI.PROD);
    System.out.println(args[0] + " " + product[0]);
    MPI.Finalize();
  }
}
