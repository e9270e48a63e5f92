/** What {@code java -jar $MPJ_HOME/lib/starter.jar} runs. */
@NullMarked
package jmpi.starter;

import org.jspecify.annotations.NullMarked;
