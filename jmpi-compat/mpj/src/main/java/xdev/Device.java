package xdev;

/** What {@code MPJDev.init} gives. It has no calls, since jmpi chooses its transports itself. */
public interface Device {}
