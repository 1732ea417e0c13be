/** From the compiler's elements to the model. */
@NullMarked
package dev.schemas.processor.internal.read;

import org.jspecify.annotations.NullMarked;
