package jmpi.miniapps.minimd;

/** A law of force between atoms. */
interface Potential {
  /** This rank's share of the potential energy and of the virial, the sum of r . F over pairs. */
  final class Tally {
    double energy;
    double virial;
  }

  /** Sets up the transfers for ghosts that have just been rebuilt. */
  void connect(Ghosts ghosts);

  /** Collective: brings the ghosts up to date, and sets the force on each own atom. */
  void computeForces();

  /** Adds up the state that the forces were last computed for. */
  void measure(Tally tally);
}
