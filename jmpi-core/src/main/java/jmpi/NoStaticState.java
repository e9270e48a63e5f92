package jmpi;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * On a main class, declares that the program's ranks can share its classes. {@code jmpirun} then
 * runs the ranks of each host as threads of one JVM, which starts once and compiles the code once.
 *
 * <p>Neither the program nor a library that it uses may keep anything of one rank's in a static
 * field or a system property. Constants are fine. Nothing checks this, and ranks that break it
 * overwrite each other's data. {@code jmpirun --transport shm} gives each rank a process anyway.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface NoStaticState {}
