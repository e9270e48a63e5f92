package jmpi.miniapps.cloverleaf;

/** Where on the staggered mesh a quantity lives, and which way it points. */
enum Placement {
  CELL,
  X_VELOCITY,
  Y_VELOCITY,
  X_FACE,
  Y_FACE;

  static Placement face(Axis axis) {
    return axis == Axis.X ? X_FACE : Y_FACE;
  }

  /**
   * 1 if values lie on the lines between cells along an axis, so that there is one more of them.
   */
  int extra(Axis axis) {
    return this == X_VELOCITY || this == Y_VELOCITY || this == face(axis) ? 1 : 0;
  }

  /** Whether a mirror across an axis turns the quantity around. */
  boolean pointsAlong(Axis axis) {
    return this == face(axis) || this == (axis == Axis.X ? X_VELOCITY : Y_VELOCITY);
  }
}
