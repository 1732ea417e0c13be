/** One operator for each kind of plan node, and the execution that strings them into pipes. */
@NullMarked
package dev.schemas.internal.operator;

import org.jspecify.annotations.NullMarked;
