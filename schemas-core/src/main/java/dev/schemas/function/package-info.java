/** The types of lambdas in a plan. They are serializable so that a plan can be sent to other processes. */
@NullMarked
package dev.schemas.function;

import org.jspecify.annotations.NullMarked;
