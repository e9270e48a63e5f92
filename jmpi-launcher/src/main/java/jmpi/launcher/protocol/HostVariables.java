package jmpi.launcher.protocol;

/** The variables that each host's login or scheduler sets for that host. */
public final class HostVariables {
  /** Matches their names. They are not passed on with the rest of jmpirun's environment. */
  public static final String NAMES =
      "_|PWD|OLDPWD|SHLVL|HOME|USER|LOGNAME|HOST|HOSTNAME|DISPLAY|TMPDIR|LANG|LC_.*|XDG_.*|SSH_.*"
          + "|KRB5CCNAME|.*_VISIBLE_DEVICES|SLURMD?_.*|PBS_.*|SGE_.*";

  private HostVariables() {}
}
