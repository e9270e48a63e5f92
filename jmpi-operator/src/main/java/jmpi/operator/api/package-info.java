/** The custom resources. Their schemas, which are the contract, are in the install file. */
@NullMarked
package jmpi.operator.api;

import org.jspecify.annotations.NullMarked;
